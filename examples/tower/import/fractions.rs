//! In mota-js a stat may be 169.5, and a later sum uses the half. Ours are whole, so where an event can make a
//! fraction of one, a flag keeps the rest.

use serde_json::{Value, json};

use super::Import;
use super::commands::Scope;
use super::script::{Js, flag};

/// The rest is kept in millionths.
const PARTS: f64 = 1e6;

fn rest_of(name: &str) -> String {
    format!("{name}_millionths")
}

impl Import<'_> {
    /// The same sum, reading each such stat with its rest.
    pub(super) fn with_fractions(&self, js: Js) -> Js {
        match js {
            Js::Name(name) if self.foresight.fractional.contains(&name) => {
                let rest = Js::Name(format!("flag:{}", rest_of(&name)));
                let rest = Js::Binary("/", [rest, Js::Number(PARTS)].into());
                Js::Binary("+", [Js::Name(name), rest].into())
            }
            Js::Binary(sign @ ("+" | "-" | "*" | "/"), sides) => {
                Js::Binary(sign, sides.map(|side| self.with_fractions(side)).into())
            }
            other => other,
        }
    }

    /// Sets our `stat`, which is their `name`, and its rest.
    pub(super) fn set_with_fraction(
        &mut self,
        name: &str,
        stat: &str,
        value: Js,
        scope: &Scope,
    ) -> Option<Value> {
        let parts = Js::Binary("*", [value, Js::Number(PARTS)].into());
        let parts = self.expression(&Js::Call("Math.round".into(), vec![parts]), scope)?;
        let rest = flag(&rest_of(name));
        self.flags_set.extend(rest.strip_prefix("flag.").map(String::from));
        let steps = [
            json!({ "set": rest, "to": parts }),
            json!({ "set": stat, "to": format!("{rest} // {PARTS}") }),
            json!({ "set": rest, "to": format!("{rest} % {PARTS}") }),
        ];
        Some(json!({ "if": "1", "then": steps }))
    }
}
