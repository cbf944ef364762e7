//! Lines from standard input.

use std::io::{self, BufRead, Read};
use std::thread;

use tokio::sync::mpsc;

/// Room for the longest chat line in any script.
const MAX_LINE: usize = 4096;

pub(super) enum Input {
    Line(String),
    Unreadable(String),
    End,
}

/// Reading blocks, so it has a thread of its own, which ends with the process.
pub(super) fn read_lines() -> mpsc::Receiver<Input> {
    let (sender, lines) = mpsc::channel(1);
    thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Ok(Some(input)) = read_line(&mut stdin)
            && sender.blocking_send(input).is_ok()
        {}
    });
    lines
}

fn read_line(stdin: &mut impl BufRead) -> io::Result<Option<Input>> {
    let mut line = Vec::new();
    if stdin
        .by_ref()
        .take(MAX_LINE as u64 + 1)
        .read_until(b'\n', &mut line)?
        == 0
    {
        return Ok(None);
    } else if line.len() > MAX_LINE && !line.ends_with(b"\n") {
        stdin.skip_until(b'\n')?;
        let limit = format!(
            "A line has at most {MAX_LINE} bytes, and a message {} characters.",
            tristone_proto::MAX_CHAT
        );
        return Ok(Some(Input::Unreadable(limit)));
    }
    let not_text = |_| Input::Unreadable("That line is not UTF-8 text.".into());
    Ok(Some(
        String::from_utf8(line).map_or_else(not_text, Input::Line),
    ))
}
