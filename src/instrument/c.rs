//! Probes for C and C++. In C++, templates find out what a variable holds. In C, the loops that
//! record it are written out.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::backend::{Backend, count_in_array};
use super::plan::{Plan, SOURCE_NAME, Tracing, WatchedLoop};
use crate::build::Variant;
use crate::syntax::c_types::{Base, Layer, Type};
use crate::syntax::node::{children, field, line_of};
use crate::syntax::{Declaration, Edit, Language, Outline, RETURNED_ID, SiteId};
use crate::text::pattern;

/// The runtime records collections within collections down to this depth.
const MAX_LEVELS: usize = 4;
const MAX_FIELDS: usize = 8;
/// A queue or a stack keeps its elements in a member of this name.
const ADAPTED_CONTAINER: &str = "c";
const UNKNOWN: &str = "banrye_unknown();";
const WATCH_STREAMS: &str = "\n#ifdef _GLIBCXX_IOSTREAM\nBANRYE_WATCH_STREAMS\n#endif\n";

/// What renumbers lines, or lets the optimiser merge the code of different lines.
static MOVES_LINES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?m)^[ \t]*#[ \t]*(?:line\b|\d|pragma[ \t]+GCC[ \t]+optimize\b).*",
        r#"|_Pragma[ \t]*\([ \t]*"GCC optimize.*?\)"\)"#,
        r"|__attribute__[ \t]*\(\([ \t]*optimize[ \t]*\([^()\n]*\)[ \t]*\)\)",
    ))
});

pub struct CFamily<'a>(pub &'a Outline<'a>);

impl CFamily<'_> {
    fn is_cpp(&self) -> bool {
        self.0.syntax.language == Language::Cpp
    }

    /// Includes the runtime after the first standard headers, which may then be precompiled.
    fn include(&self, plan: &Plan) -> Option<Edit> {
        let mut nodes = children(self.0.syntax.root()).into_iter();
        let first = nodes.find(|&node| {
            field(node, "path").is_none_or(|path| path.kind() != "system_lib_string")
        })?;
        let mut names = self.0.c_definitions.member_names.clone();
        names.insert(ADAPTED_CONTAINER.to_owned());
        names.retain(|_| plan.tracing.is_some());
        let fields = String::from_iter(names.iter().map(|name| format!(" FIELD({name})")));
        let line = line_of(first);
        let code = format!(
            "\n#define BANRYE_FIELDS(FIELD){fields}\n#include \"banrye_runtime.h\"\n#line {line}\n"
        );
        Some(Edit::insert(first.start_byte(), code))
    }

    fn fill(&self, number: usize, declaration: &Declaration) -> Option<Edit> {
        let name = &declaration.name;
        let guard = match self.is_cpp() {
            true => format!("if(__is_trivial(__typeof__({name})))"),
            false => String::new(),
        };
        let code = format!("{{{guard}banrye_fill((void*)&{name},sizeof {name},{number});}}");
        Some(Edit::insert(declaration.unset_until?, code))
    }

    fn record_variable(&self, declaration: &Declaration) -> String {
        let place = match declaration.name.as_str() {
            "this" if self.is_cpp() => "*this".to_owned(),
            // `::map` is never confused with `std::map`.
            name if self.is_cpp() && declaration.is_global => format!("::{name}"),
            name => name.to_owned(),
        };
        match &declaration.c_type {
            Some(Type { layers, base }) => self.record_place(&place, layers, base, 0),
            None => format!("BANRYE_PLACE({place});"),
        }
    }

    fn record_place(&self, place: &str, layers: &[Layer], base: &Base, level: usize) -> String {
        let is_scalar = self.is_cpp() || *base == Base::Number;
        let fields = match base {
            Base::Struct(key) => self.0.c_definitions.fields(key),
            _ => None,
        };
        match (layers.split_first(), fields) {
            (None, _) if is_scalar => format!("BANRYE_PLACE({place});"),
            _ if level >= MAX_LEVELS || !is_scalar && fields.is_none() => UNKNOWN.to_owned(),
            (None, fields) => self.record_fields(place, fields.unwrap_or_default(), level),
            (Some((layer, inner)), _) => {
                let index = format!("banrye_i{level}");
                let shape = match layer {
                    Layer::Array => format!("'[',sizeof {place}/sizeof {place}[0]"),
                    Layer::Pointer => format!("'*',banrye_readable(&{place})?-1:0"),
                };
                let is_flat = u8::from(inner.is_empty() && is_scalar);
                let element =
                    self.record_place(&format!("{place}[{index}]"), inner, base, level + 1);
                format!("BANRYE_LIST({index},{shape},{is_flat},{element})")
            }
        }
    }

    fn record_fields(&self, place: &str, fields: &[(String, Type)], level: usize) -> String {
        let mut code = "if(banrye_open('@',1,0)){".to_owned();
        for (name, Type { layers, base }) in fields.iter().take(MAX_FIELDS) {
            // Structs within structs are not followed far, so that the code stays small.
            if *base == Base::Number || level <= 1 {
                code += &format!("banrye_literal(\"{name}\");");
                code += &self.record_place(&format!("{place}.{name}"), layers, base, level + 1);
            }
        }
        code + "}banrye_close();"
    }
}

impl Backend for CFamily<'_> {
    fn prelude(&self, plan: &Plan) -> Vec<Edit> {
        let text = self.0.syntax.text;
        let mut edits = Vec::new();
        if plan.is_sanitized {
            edits.push(Edit::insert(0, format!("#line 1 \"{SOURCE_NAME}\"\n")));
            edits.extend(
                MOVES_LINES
                    .find_iter(text)
                    .map(|it| Edit::replace(it.range(), "")),
            );
        }
        edits.extend(self.include(plan));
        let filled = plan.filled.iter().enumerate();
        edits.extend(filled.flat_map(|(number, &it)| self.fill(number, &self.0.declarations[it])));
        if plan.tracing == Some(Tracing::Everything) && self.is_cpp() {
            edits.push(Edit::insert(text.len(), WATCH_STREAMS));
        }
        edits
    }

    fn add_runtime(&self, plan: &Plan, variant: &mut Variant) {
        let extension = if self.is_cpp() { "cpp" } else { "c" };
        let header = include_str!("runtime/banrye_runtime.h");
        let runtime = include_str!("runtime/banrye_runtime.c");
        variant.files.extend([
            ("banrye_runtime.h".into(), header.into()),
            (format!("banrye_runtime.{extension}"), runtime.into()),
        ]);
        if plan.is_sanitized {
            variant.flags.push("-DBANRYE_SANITIZED".into());
        }
        if plan.tracing.is_some() {
            // Compiling a probe at every statement takes longer than running it.
            variant.flags.extend(["-w".into(), "-O0".into()]);
            (variant.flags).extend(self.is_cpp().then(|| "-fno-access-control".into()));
        }
    }

    fn record(&self, site: SiteId, variables: &[&Declaration], returned: Option<&str>) -> String {
        let values = variables
            .iter()
            .map(|it| (it.variable, self.record_variable(it)));
        let returned = returned.map(|value| (RETURNED_ID, format!("BANRYE_VALUE(({value}));")));
        let values = values.chain(returned);
        let values = values.map(|(id, code)| format!("if(banrye_variable({id})){{{code}}}"));
        let values = String::from_iter(values);
        format!(" if(banrye_on[{site}]&&banrye_begin({site})){{{values}banrye_end();}}")
    }

    fn frame(&self, _: SiteId) -> [&'static str; 2] {
        ["BANRYE_ENTER", ""]
    }

    fn count_loop(&self, watched: &WatchedLoop, first: usize) -> Option<[String; 2]> {
        Some(count_in_array(
            watched,
            first,
            "banrye_counters",
            "BanryeCounter",
        ))
    }
}
