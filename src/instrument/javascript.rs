//! Probes for JavaScript. A variable is handed over as a function, since reading it too early throws.

use super::backend::Backend;
use super::plan::Plan;
use crate::build::Variant;
use crate::syntax::{Declaration, Edit, RETURNED_ID, SiteId};

const RUNTIME_FILE: &str = "banrye_runtime.cjs";

pub struct JavaScript;

fn list(variables: &[&Declaration]) -> String {
    let pairs = (variables.iter()).map(|it| format!("[{},()=>{}],", it.variable, it.name));
    format!("[{}]", String::from_iter(pairs))
}

impl Backend for JavaScript {
    fn prelude(&self, _: &Plan) -> Vec<Edit> {
        Vec::new()
    }

    fn add_runtime(&self, _: &Plan, variant: &mut Variant) {
        let runtime = include_str!("runtime/banrye_runtime.js");
        variant.files.push((RUNTIME_FILE.into(), runtime.into()));
        (variant.wrapper).extend(["--require".into(), format!("{{dir}}/{RUNTIME_FILE}")]);
    }

    fn record(&self, site: SiteId, variables: &[&Declaration], returned: Option<&str>) -> String {
        let mut variables = list(variables);
        variables.extend(returned.map(|value| format!(".concat([[{RETURNED_ID},()=>{value}]])")));
        format!(";banryeRuntime.on[{site}]&&banryeRuntime.at({site},{variables});")
    }

    fn record_returned(&self, site: SiteId, variables: &[&Declaration]) -> Option<String> {
        let variables = list(variables);
        Some(format!("banryeRuntime.returned({site},()=>{variables},"))
    }

    fn frame(&self, _: SiteId) -> [&'static str; 2] {
        [
            "banryeRuntime.depth++;try{",
            "}finally{banryeRuntime.depth--}",
        ]
    }
}
