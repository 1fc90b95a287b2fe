//! Coverage as an LCOV tracefile.

use crate::report::escape;
use crate::suite::{Coverage, FileCoverage};

/// How each record starts, by which a file is known to be one that fanout wrote.
pub const SIGNATURE: &str = "TN:fanout\n";

pub fn write(coverage: &Coverage) -> String {
    coverage.0.iter().map(|(path, file)| record(path, file)).collect()
}

fn record(path: &str, file: &FileCoverage) -> String {
    let mut lines = vec![format!("SF:{}", escape::terminal(path))];
    for (block, (position, branch)) in file.branches.iter().enumerate() {
        let is_reached = branch.arms() != [0, 0];
        for (arm, count) in branch.arms().into_iter().enumerate() {
            let count = if is_reached { count.to_string() } else { "-".into() };
            lines.push(format!("BRDA:{},{block},{arm},{count}", position.line));
        }
    }
    let (branches, own) = (file.branch_share(), file.line_share());
    lines.extend([format!("BRF:{}", branches.total), format!("BRH:{}", branches.covered)]);
    lines.extend(file.lines.iter().map(|(line, runs)| format!("DA:{line},{runs}")));
    lines.extend([format!("LF:{}", own.total), format!("LH:{}", own.covered)]);
    format!("{SIGNATURE}{}\nend_of_record\n", lines.join("\n"))
}
