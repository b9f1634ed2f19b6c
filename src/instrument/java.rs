//! Probes for Java, whose compiler refuses unreachable statements and variables that may be unset.

use super::backend::{Backend, count_in_array};
use super::plan::{Plan, WatchedLoop};
use crate::build::Variant;
use crate::syntax::java::package;
use crate::syntax::node::{children, field};
use crate::syntax::{Declaration, Edit, Outline, RETURNED_ID, SiteId, SiteKind};

pub struct Java<'a>(pub &'a Outline<'a>);

impl Java<'_> {
    fn returns_value(&self, function: SiteId) -> bool {
        let outline = self.0;
        let gives_value = |site: SiteId| {
            outline[site].kind == SiteKind::Return && !children(outline[site].node).is_empty()
        };
        match field(outline[function].node, "type") {
            Some(result) => result.kind() != "void_type",
            None => outline.own_sites(function).any(gives_value),
        }
    }
}

impl Backend for Java<'_> {
    fn prelude(&self, plan: &Plan) -> Vec<Edit> {
        let mut edits = Vec::new();
        for member in children(self.0.syntax.root()) {
            let start = match member.kind() {
                "class_declaration" => "static{BanryeRuntime.start();}",
                "method_declaration" => "BanryeRuntime.start();",
                _ => continue,
            };
            edits.extend(field(member, "body").map(|it| Edit::insert(it.start_byte() + 1, start)));
        }
        for declaration in self
            .0
            .declarations
            .iter()
            .filter(|_| plan.tracing.is_some())
        {
            let value = match declaration.type_text {
                _ if !declaration.is_number => "=null",
                "boolean" => "=false",
                _ => "=0",
            };
            edits.extend(declaration.unset_until.map(|end| Edit::insert(end, value)));
        }
        edits
    }

    fn add_runtime(&self, _: &Plan, variant: &mut Variant) {
        let package = package(self.0.syntax).map(|name| format!("package {name};"));
        let runtime = package.unwrap_or_default() + include_str!("runtime/BanryeRuntime.java");
        variant.files.push(("BanryeRuntime.java".into(), runtime));
        // The optimising compiler does not pay in a short run, and its tight loops cannot be sampled.
        variant.wrapper.push("-XX:TieredStopAtLevel=1".into());
    }

    fn record(&self, site: SiteId, variables: &[&Declaration], returned: Option<&str>) -> String {
        let mut code = format!("if(BanryeRuntime.ON[{site}])BanryeRuntime.at({site}");
        code.extend((variables.iter()).map(|it| format!(",{},{}", it.variable, it.name)));
        code.extend(returned.map(|value| format!(",{RETURNED_ID},({value})")));
        code + ");"
    }

    fn frame(&self, function: SiteId) -> [&'static str; 2] {
        let epilogue = match self.returns_value(function) {
            true => "}throw null;}finally{BanryeRuntime.depth--;}",
            false => "}}finally{BanryeRuntime.depth--;}",
        };
        ["BanryeRuntime.depth++;try{if(true){", epilogue]
    }

    /// The compiler takes it that an `if` may end, even when its body cannot.
    fn around_compound(&self) -> [&'static str; 2] {
        ["if(true){", "}"]
    }

    fn count_loop(&self, watched: &WatchedLoop, first: usize) -> Option<[String; 2]> {
        Some(count_in_array(
            watched,
            first,
            "BanryeRuntime.COUNTERS",
            "long",
        ))
    }
}
