//! What was left out, and where.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

const PREFACE: &str = "\
# What the import left out

**The tower's own JavaScript was not read.** Most towers change the damage code in `functions.js` or add to
`plugins.js`. If this one does, its fights now cost what the template's would, and not what its author meant.
Compare a few fights with the original before you trust the rest.
";

/// Where something is in a project.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    /// A floor, or a file of the project.
    pub part: String,
    pub cell: Option<[i64; 2]>,
    /// Such as an item's id, or a trigger.
    pub detail: String,
}

impl Site {
    pub fn new(part: &str, cell: Option<[i64; 2]>, detail: &str) -> Self {
        Self { part: part.into(), cell, detail: detail.into() }
    }
}

/// Each with how often it came there.
#[derive(Default)]
pub struct Report(BTreeMap<(Site, String), usize>);

impl Report {
    pub fn add(&mut self, site: &Site, what: impl Display) {
        let line = what.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
        *self.0.entry((site.clone(), line)).or_default() += 1;
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(PREFACE)?;
        let mut heading = "";
        for ((Site { part, cell, detail }, what), times) in &self.0 {
            if std::mem::replace(&mut heading, part) != part {
                writeln!(f, "\n## {part}\n")?;
            }
            let cell = cell.map(|[x, y]| format!("({x}, {y}) ")).unwrap_or_default();
            let times = if *times > 1 { format!(", {times} times") } else { String::new() };
            writeln!(f, "- {cell}{detail}: {what}{times}")?;
        }
        Ok(())
    }
}

/// The start of some code, to know it by.
pub fn excerpt(code: &str) -> String {
    let start: String = code.chars().take(100).collect();
    format!("`{start}{}`", if start.len() < code.len() { "..." } else { "" })
}
