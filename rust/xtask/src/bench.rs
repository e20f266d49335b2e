//! `cargo xtask bench`: runs godot_project/benchmarks in a release export, and prints its tables.

use std::fmt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;

use crate::engine_log::EngineLog;
use crate::godot::Godot;
use crate::library::Profile;
use crate::{export, files, project, repo};

const TIME_LIMIT: Duration = Duration::from_secs(900);

/// A project of their own keeps the demos' autoloads and actions out of the figures.
const PROJECT: &str = r#"config_version=5

[application]
config/name="Steady Input benchmarks"
run/main_scene="res://benchmarks/main.tscn"

[input_devices]
; Or each drag would be two events.
pointing/emulate_mouse_from_touch=false

[rendering]
; An export for Apple silicon demands it.
textures/vram_compression/import_etc2_astc=true
"#;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Benchmark {
    /// Presses lost / presses doubled / frames of delay, at worst from 20 to 240 fps
    Fidelity,
    /// An imprecise player's 100 attempts in an InputQueue: right / wrong / missed (the careful script's right)
    Motions,
    /// The cost of one node, beside those of the usual script and a careful one
    Speed,
    /// The cost of one node among many
    Scaling,
    /// Memory over a million events
    Memory,
}

/// Runs the rows whose titles contain `filter`.
pub fn run(only: Option<Benchmark>, filter: &str) -> Result<()> {
    let out = tempfile::tempdir()?;
    let game = export_game(out.path())?;
    let all = Benchmark::value_variants();
    for benchmark in only.as_ref().map_or(all, std::slice::from_ref) {
        let value = benchmark.to_possible_value().expect("none is skipped");
        println!("\n{}\n", value.get_help().expect("each has a comment"));
        let frame_rates: &[u32] = match benchmark {
            Benchmark::Fidelity | Benchmark::Motions => &[20, 30, 60, 144, 240],
            _ => &[60],
        };
        let mut table = Table::default();
        for fps in frame_rates.iter().map(u32::to_string) {
            let mut command = Command::new(game.get_program());
            command.args(game.get_args());
            command.args(["--fixed-fps", &fps, "--", value.get_name(), &fps, filter]);
            table.read(&EngineLog::capture_within(&mut command, TIME_LIMIT)?.clean()?)?;
        }
        print!("{table}");
    }
    Ok(())
}

fn export_game(out_dir: &Path) -> Result<Command> {
    let godot = Godot::find()?;
    let scratch = tempfile::tempdir()?;
    let project = scratch.path();
    files::write(&project.join("project.godot"), PROJECT)?;
    files::copy_folder(
        &repo::godot_project().join("benchmarks"),
        &project.join("benchmarks"),
    )?;
    project::prepare(&godot, project, Profile::Release)?.clean()?;
    export::release_game(&godot, project, out_dir)
}

/// Prints as Markdown. The first row holds the titles of the columns.
struct Table(Vec<Vec<String>>);

impl Default for Table {
    fn default() -> Self {
        Self(vec![vec![String::new()]])
    }
}

impl Table {
    /// Adds the cells that benchmarks/table.gd printed. A score that comes again keeps its worst.
    fn read(&mut self, log: &str) -> Result<()> {
        let cells = log.lines().filter_map(|line| line.strip_prefix("cell\t"));
        let cells: Vec<Vec<_>> = cells.map(|cell| cell.split('\t').collect()).collect();
        ensure!(
            !cells.is_empty(),
            "the benchmark printed no row, or none that matches the filter\n{log}"
        );
        for cell in cells {
            let [row, column, value] = cell[..] else {
                bail!("{cell:?} is not a row, a column and a value");
            };
            let cell = self.cell(row, column);
            *cell = if cell.is_empty() {
                value.to_owned()
            } else {
                worst(cell, value)?
            };
        }
        Ok(())
    }

    /// Adds the row and the column if they are new.
    fn cell(&mut self, row: &str, column: &str) -> &mut String {
        let titles = &mut self.0[0];
        let x = titles.iter().position(|title| title == column);
        let x = x.unwrap_or_else(|| {
            titles.push(column.to_owned());
            titles.len() - 1
        });
        let y = self.0.iter().position(|cells| cells[0] == row);
        let y = y.unwrap_or_else(|| {
            self.0.push(vec![row.to_owned()]);
            self.0.len() - 1
        });
        let width = self.0[0].len();
        self.0[y].resize(width, String::new());
        &mut self.0[y][x]
    }
}

/// The larger of each count in two scores such as `0 / 12 / 1`.
fn worst(first: &str, second: &str) -> Result<String> {
    let counts = first.split(" / ").zip(second.split(" / "));
    let larger = counts.map(|(a, b)| Ok(a.parse::<u32>()?.max(b.parse()?).to_string()));
    Ok(larger.collect::<Result<Vec<_>>>()?.join(" / "))
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width = |column: usize| {
            let cells = self.0.iter().filter_map(|row| row.get(column));
            cells.map(|cell| cell.chars().count()).fold(3, usize::max)
        };
        let rule: Vec<_> = (0..self.0[0].len()).map(|i| "-".repeat(width(i))).collect();
        for row in [&self.0[0], &rule].into_iter().chain(&self.0[1..]) {
            for (column, cell) in row.iter().enumerate() {
                write!(f, "| {cell:0$} ", width(column))?;
            }
            writeln!(f, "|")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_columns_of_several_runs_make_one_table() {
        let mut table = Table::default();
        table
            .read("Godot\ncell\ta\t20\t1×\ncell\tlong\t20\t2")
            .unwrap();
        table
            .read("cell\ta\t30\t3\r\ncell\tlong\t30\t\r\n")
            .unwrap();
        assert_eq!(
            table.to_string(),
            "|      | 20  | 30  |\n\
             | ---- | --- | --- |\n\
             | a    | 1×  | 3   |\n\
             | long | 2   |     |\n"
        );
    }

    #[test]
    fn a_score_from_several_runs_keeps_the_worst_of_each_count() {
        let mut table = Table::default();
        for score in ["9 / 0 / 1", "10 / 3 / 0"] {
            let log = format!("cell\ta\tnone\t\ncell\ta\tours\t{score}");
            table.read(&log).unwrap();
        }
        assert_eq!(table.0[1], ["a", "", "10 / 3 / 1"]);
    }

    #[test]
    fn a_run_without_results_is_an_error() {
        assert!(Table::default().read("Godot Engine\n").is_err());
    }
}
