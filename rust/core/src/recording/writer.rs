//! Writing a recording as JSON, with a line for each step, each run of ticks and each watched value.

use super::{FORMAT, Metadata, Recording, Schedule};
use serde::Serialize;
use std::io::{self, BufWriter, Write};

impl Recording {
    /// The file's text, with `metadata` in place of its own.
    pub fn to_json(&self, metadata: &Metadata) -> String {
        let mut bytes = Vec::new();
        self.write_json(metadata, &mut bytes)
            .expect("memory takes any write");
        String::from_utf8(bytes).expect("JSON is UTF-8")
    }

    /// Writes that text piece by piece, so that a long recording is never in memory twice.
    pub fn write_json(&self, metadata: &Metadata, out: &mut dyn Write) -> io::Result<()> {
        let mut file = JsonLines {
            out: BufWriter::with_capacity(1 << 16, out),
            depth: 0,
            is_block_empty: true,
        };
        file.block(b"{}", |file| self.write_fields(metadata, file))?;
        file.out.write_all(b"\n")?;
        file.out.flush()
    }

    fn write_fields(&self, metadata: &Metadata, file: &mut JsonLines) -> io::Result<()> {
        file.field("format")?.value(FORMAT)?;
        if let Some(scene) = &self.scene {
            file.field("scene")?.value(scene)?;
        }
        if let Some(seed) = self.seed {
            file.field("seed")?.value(seed)?;
        }
        if !metadata.is_empty() {
            file.field("metadata")?.value(metadata)?;
        }
        file.field("physics_ticks_per_second")?.value(self.rate())?;
        file.field("step_count")?.value(self.step_count)?;
        file.field("steps")?.list(&self.steps)?;
        file.field("ticks")?.block(b"[]", |file| {
            self.ticks
                .iter()
                .try_for_each(|runs| file.line()?.list(runs))
        })?;
        let schedule = &self.schedule;
        if *schedule != Schedule::default() {
            file.field("schedule")?.block(b"{}", |file| {
                file.field("window_sizes")?.list(&schedule.window_sizes)?;
                file.field("time_scales")?.list(&schedule.time_scales)?;
                file.field("frames")?.list(schedule.counts.lines())
            })?;
        }
        if let Some(exact) = &self.exact {
            file.field("exact")?.block(b"{}", |file| {
                file.field("fixed_fps")?.value(exact.fixed_fps)?;
                file.field("secret_typing")?.value(exact.secret_typing)?;
                file.field("scenes")?.list(&exact.scenes)?;
                file.field("errors")?.list(&exact.errors)?;
                file.field("random")?.list(&exact.random)
            })?;
        }
        if self.watched.is_empty() {
            return Ok(());
        }
        file.field("watched")?.block(b"[]", |file| {
            self.watched.iter().try_for_each(|watched| {
                file.line()?.block(b"{}", |file| {
                    file.field("path")?.value(&watched.path)?;
                    file.field("end")?.value(watched.end)?;
                    file.field("values")?.list(&watched.values)
                })
            })
        })
    }
}

/// Writes arrays and objects with a line for each item, and everything inside an item on that line.
struct JsonLines<'a> {
    out: BufWriter<&'a mut dyn Write>,
    depth: usize,
    is_block_empty: bool,
}

impl JsonLines<'_> {
    fn value(&mut self, value: impl Serialize) -> io::Result<()> {
        Ok(serde_json::to_writer(&mut self.out, &value)?)
    }

    /// Begins the next item of the array or object that is open.
    fn line(&mut self) -> io::Result<&mut Self> {
        if !std::mem::take(&mut self.is_block_empty) {
            self.out.write_all(b",")?;
        }
        self.break_line()?;
        Ok(self)
    }

    fn field(&mut self, name: &str) -> io::Result<&mut Self> {
        write!(self.line()?.out, "\"{name}\": ")?;
        Ok(self)
    }

    fn list(&mut self, items: impl IntoIterator<Item: Serialize>) -> io::Result<()> {
        self.block(b"[]", |file| {
            items
                .into_iter()
                .try_for_each(|item| file.line()?.value(item))
        })
    }

    fn block(
        &mut self,
        [open, close]: &[u8; 2],
        write_items: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.out.write_all(&[*open])?;
        self.depth += 1;
        self.is_block_empty = true;
        write_items(self)?;
        self.depth -= 1;
        if !std::mem::take(&mut self.is_block_empty) {
            self.break_line()?;
        }
        self.out.write_all(&[*close])
    }

    fn break_line(&mut self) -> io::Result<()> {
        write!(self.out, "\n{:1$}", "", 2 * self.depth)
    }
}
