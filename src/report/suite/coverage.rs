//! Coverage as a table for a terminal.

use crate::report::{Palette, Tone, escape};
use crate::suite::{Coverage, FileCoverage, Share};

const HEADINGS: [&str; 4] = ["File", "Lines", "Branches", "Not covered"];

pub fn table(coverage: &Coverage, palette: Palette) -> String {
    let files = coverage.0.iter().map(|(path, file)| {
        [escape::terminal(path).into_owned(), cell(file.line_share()), cell(file.branch_share()), gaps(file)]
    });
    let total = ["Total".into(), cell(coverage.line_share()), cell(coverage.branch_share()), String::new()];
    let rows: Vec<_> = std::iter::once(HEADINGS.map(String::from)).chain(files).chain([total]).collect();
    let [paths, lines, branches] =
        [0, 1, 2].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or_default());
    let draw = |(position, [path, line_share, branch_share, gaps]): (usize, &[String; 4])| {
        let row = format!("{path:paths$}  {line_share:>lines$}  {branch_share:>branches$}  {gaps}");
        let tone = match position {
            _ if position == 0 || position + 1 == rows.len() => Tone::Strong,
            _ if gaps.is_empty() => Tone::Good,
            _ => Tone::Doubtful,
        };
        palette.paint(tone, row.trim_end()) + "\n"
    };
    rows.iter().enumerate().map(draw).collect()
}

/// Rounded down, so that 100% means all.
pub fn percent(share: Share) -> String {
    format!("{:.1}%", (share.percent() * 10.0).floor() / 10.0)
}

fn cell(share: Share) -> String {
    if share.total == 0 { "-".into() } else { format!("{}/{} {:>6}", share.covered, share.total, percent(share)) }
}

/// The lines that never ran, as ranges, and the branches that only ever went one way.
fn gaps(file: &FileCoverage) -> String {
    let lines: Vec<_> = file.lines.iter().collect();
    let stretches = lines.chunk_by(|(_, left), (_, right)| (**left == 0) == (**right == 0));
    let unreached = stretches.filter_map(|stretch| match stretch {
        [(only, 0)] => Some((**only, only.to_string())),
        [(first, 0), .., (last, _)] => Some((**first, format!("{first}-{last}"))),
        _ => None,
    });
    let one_way = file.branches.iter().filter_map(|(position, branch)| match branch.arms() {
        [0, 0] => None,
        [0, _] => Some((position.line, format!("{} (never entered)", position.line))),
        [_, 0] => Some((position.line, format!("{} (always entered)", position.line))),
        _ => None,
    });
    let mut gaps: Vec<_> = unreached.chain(one_way).collect();
    gaps.sort();
    gaps.dedup();
    gaps.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(", ")
}
