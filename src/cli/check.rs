//! `manopla check`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

use crate::format::{self, Opened, Source};
use crate::locale::Locale;
use crate::model::{Code, Problem, Severity};
use crate::proof::check;
use crate::view;

const EXAMPLES: &str = "\
Examples:
  manopla check cellar.map my-adventure
  manopla check maps/*.map --json";

/// List every problem in maps and adventures; the status is 1 if any is an error
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// Maps, adventure folders or locations files [default: the built-in adventure]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object instead of a line per problem
    #[arg(long)]
    json: bool,
    /// The language of the messages, such as en, es or ca [default: the system's]
    #[arg(long, value_parser = super::play::language)]
    lang: Option<Locale>,
}

/// A problem as it is printed.
#[derive(Serialize)]
struct Finding {
    severity: Severity,
    code: &'static str,
    file: String,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    location: Option<u32>,
}

#[derive(Default, Serialize)]
struct Report {
    problems: Vec<Finding>,
    #[serde(skip)]
    errors: usize,
}

impl Check {
    pub fn run(self) -> Result<ExitCode> {
        self.lang.unwrap_or_else(Locale::of_system).speech().during(|| self.report())
    }

    fn report(self) -> Result<ExitCode> {
        let mut report = Report::default();
        if self.paths.is_empty() {
            report.examine(&Source::BuiltIn);
        }
        for path in self.paths {
            report.examine(&Source::new(Some(path)));
        }
        super::print(&if self.json { super::json_line(&report)? } else { report.lines() })?;
        Ok(if report.errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

impl Report {
    fn examine(&mut self, source: &Source) {
        let path = source.path().unwrap_or(Path::new(tr!("(built in)")));
        let before = self.errors;
        match problems(source) {
            Ok(problems) => problems.into_iter().for_each(|problem| self.add(path, problem)),
            Err(error) => {
                self.add(
                    error.file().unwrap_or(path),
                    Problem::new(Code::Unreadable, error.detail()),
                );
            }
        }
        let new = self.problems.iter().rev().filter(|it| it.severity == Severity::Error);
        if let Some(Finding { file, message, .. }) = new.take(self.errors - before).last() {
            super::warn(&match self.errors - before - 1 {
                0 => format!("{file}: {message}"),
                others => plural!(
                    "{1}: {2} (and {0} more error)",
                    "{1}: {2} (and {0} more errors)",
                    others,
                    file,
                    message
                ),
            });
        }
    }

    fn add(&mut self, file: &Path, problem: Problem) {
        let severity = problem.code.severity();
        self.errors += usize::from(severity == Severity::Error);
        self.problems.push(Finding {
            severity,
            code: problem.code.into(),
            file: file.display().to_string(),
            message: problem.message,
            cell: problem.cell.map(|cell| [cell.x(), cell.y()]),
            location: problem.location.map(|id| id.0),
        });
    }

    fn lines(&self) -> String {
        let lines =
            self.problems.iter().map(|Finding { severity, code, file, message, .. }| {
                let severity = match severity {
                    Severity::Error => tr!("error"),
                    Severity::Warning => tr!("warning"),
                };
                super::one_line(&format!("{file}: {severity}: {message} [{code}]")) + "\n"
            });
        let errors = plural!("{0} error", "{0} errors", self.errors);
        let warnings = plural!("{0} warning", "{0} warnings", self.problems.len() - self.errors);
        lines.chain([format!("{errors}, {warnings}\n")]).collect()
    }
}

fn problems(source: &Source) -> format::Result<Vec<Problem>> {
    let Opened { bundle, mut problems } = source.open_to_mend()?;
    if source.is_map() {
        problems.extend(bundle.maps.values().flat_map(check::map));
    } else {
        problems.extend(view::undrawable(&bundle.adventure));
        problems.extend(check::adventure(&bundle.into()));
    }
    Ok(problems)
}
