//! Splits PGN and typed move lists into tokens, a line at a time.

use super::error::excerpt;
use super::reader::take_line;
use super::replay::TELLING_MOVES;
use super::token::{Token, is_lettered, is_move, is_prose, is_word, resembles_move};
use super::{MAX_MOVES, results};
use crate::games::{ascii, plain};

/// The ways to write a pass, the longest first.
pub(super) const PASSES: [&str; 4] = ["pass", "pa", "ps", "--"];
const COLOURS: [[&str; 5]; 2] = [
    ["black", "b", "黑", "黑棋", "黑方"],
    ["white", "w", "白", "白棋", "白方"],
];

/// A longer line or word is taken in parts, so that a limit is met before all of it is copied.
const LINE_TOKENS: usize = 4096;
const WORD_BYTES: usize = 64 << 10;
/// How many tokens back a mark looks to learn what it means.
const NEARBY: usize = 16;

/// Takes the tokens up to the end of a line, or to a tag or a result, which end one too.
pub(super) fn next_line<'a>(rest: &mut &'a str) -> Vec<Token<'a>> {
    let (mut line, mut separated) = (Vec::new(), false);
    *rest = strip_bullet(rest.trim_start());
    while line.len() < LINE_TOKENS && !matches!(line.last(), Some(Token::Result(_))) {
        let spaced = rest.starts_with(char::is_whitespace);
        *rest = rest.trim_start_matches(is_gap);
        let Some(first) = rest.chars().next() else {
            break;
        };
        let after = &rest[first.len_utf8()..];
        match ascii(first) {
            '\n' | '\r' => break,
            '[' if first == '[' => match tag_name(rest) {
                Some(_) if !line.is_empty() => break,
                Some((name, quoted)) => return vec![tag(name, quoted, rest)],
                // A list as a program prints it.
                None if after.starts_with(['"', '\'']) => *rest = after,
                None => line.push(aside(rest)),
            },
            '{' if first == '{' => line.push(comment(rest)),
            ';' => {
                *rest = after;
                match semicolon(&line, spaced, separated, after) {
                    Some(comment) => line.push(comment(take_to_line_end(rest))),
                    None => separated = true,
                }
            }
            // As in `Game #2`.
            '#' if line.last().is_some_and(is_word) && after.starts_with(char::is_numeric) => {
                *rest = after;
            }
            '#' | '%' => {
                *rest = after;
                line.push(Token::Comment(take_to_line_end(rest)));
            }
            '/' if after.starts_with('/') => line.push(Token::Comment(take_to_line_end(rest))),
            bracket @ ('(' | ')') => {
                *rest = after;
                line.push(if bracket == '(' {
                    Token::Open
                } else {
                    Token::Close
                });
            }
            _ => word(rest, &mut line),
        }
    }
    line
}

fn is_gap(c: char) -> bool {
    let space = c.is_whitespace() && !matches!(c, '\n' | '\r');
    let quote = matches!(c, '"' | '\'' | '`' | '“' | '”' | '‘' | '’');
    let invisible = matches!(c, '\u{feff}' | '\u{200b}' | '\0' | '\u{1a}');
    space || quote || invisible || matches!(c, ',' | '|' | ']' | '，' | '、' | '。' | '→')
}

fn ends_word(c: char) -> bool {
    is_gap(c) || matches!(c, '{' | '[') || matches!(ascii(c), '\n' | '\r' | '(' | ')' | ';')
}

fn is_chinese(c: char) -> bool {
    ('\u{3400}'..='\u{9fff}').contains(&c)
}

fn strip_bullet(line: &str) -> &str {
    match line.strip_prefix(['*', '-', '•', '>']) {
        Some(after) if after.starts_with(' ') && after[1..].starts_with(char::is_alphanumeric) => {
            after
        }
        _ => line,
    }
}

fn take_to_line_end<'a>(rest: &mut &'a str) -> &'a str {
    let whole = *rest;
    let line = take_line(rest);
    *rest = &whole[line.len()..];
    line
}

/// The kind of comment that the semicolon before `rest` begins, or `None` if it only separates, as
/// in `h8; i9; j10`. PGN's has a space before it, and follows no other on the line.
fn semicolon<'a>(
    line: &[Token],
    spaced: bool,
    separated: bool,
    rest: &str,
) -> Option<fn(&'a str) -> Token<'a>> {
    let last_move = line.iter().rev().take(NEARBY).find(|token| is_move(token));
    if !spaced && !line.is_empty() && !last_move.is_some_and(is_lettered) {
        return None;
    }
    let Some(last_move) = last_move else {
        return Some(Token::Comment);
    };
    let end = rest.find(|c| matches!(ascii(c), '\n' | '\r' | ';'));
    let (mut stretch, after) = rest.split_at(end.unwrap_or(rest.len()));
    let another_follows = after.starts_with(|c| ascii(c) == ';');
    let (mut ahead, mut depth) = (next_line(&mut stretch), 0);
    ahead.retain(|token| {
        depth += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
        depth <= 0
    });
    let is_play = |token: &Token| match token {
        Token::Numeric(word) => {
            !is_lettered(last_move) || separated && results::score(word).is_some()
        }
        Token::Prose(word) => resembles_move(word),
        token => matches!(token, Token::Move(_) | Token::Result(_)),
    };
    let numbered = matches!(ahead[..], [Token::Number(_), ..]) && !ahead.iter().any(is_prose);
    match ahead.iter().find(|token| is_play(token) || is_word(token)) {
        Some(first) if is_play(first) => {
            (spaced && !separated && !another_follows && !numbered).then_some(Token::Doubtful)
        }
        Some(_) => (!separated || !another_follows).then_some(Token::Comment),
        None => (!another_follows).then_some(Token::Comment),
    }
}

/// The name in `[Name "value"]`, and all from the first quote on.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let inside = text[1..].trim_start_matches(' ');
    let after_name = inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let name = &inside[..inside.len() - after_name.len()];
    let quoted = after_name.trim_start_matches([' ', '\t']);
    let is_single = quoted.len() < after_name.len() && quoted.starts_with(['\'', '‘']);
    (!name.is_empty() && (is_single || quoted.starts_with(['"', '“', '”'])))
        .then_some((name, quoted))
}

/// Square brackets that hold no tag are a comment, if they close on their line.
fn aside<'a>(rest: &mut &'a str) -> Token<'a> {
    let inside = &rest[1..];
    let end = inside
        .find(['[', ']', '\n', '\r'])
        .filter(|&end| inside[end..].starts_with(']'));
    *rest = &inside[end.map_or(0, |end| end + 1)..];
    end.map_or(Token::Prose("[".into()), |end| {
        Token::Comment(&inside[..end])
    })
}

/// A quote that its writer forgot to escape stays part of the value.
fn tag<'a>(name: &'a str, quoted: &'a str, rest: &mut &'a str) -> Token<'a> {
    let mut value = String::new();
    let mut chars = quoted.chars();
    let closers = match chars.next() {
        Some('\'' | '‘') => ['\'', '’'],
        _ => ['"', '”'],
    };
    while let Some(c) = chars.next().filter(|c| !matches!(c, '\n' | '\r')) {
        let after = chars.as_str();
        if c == '\\' && after.starts_with(['\\', '"', '”']) {
            value.extend(chars.next());
        } else if closers.contains(&c)
            && let Some(after) = after.trim_start_matches(' ').strip_prefix(']')
        {
            *rest = after;
            return Token::Tag(name, value);
        } else {
            value.push(c);
        }
    }
    Token::BrokenTag(take_to_line_end(rest))
}

/// A comment that is never closed ends at the next game, so that it cannot swallow it.
fn comment<'a>(rest: &mut &'a str) -> Token<'a> {
    let text = *rest;
    let next_game =
        |at: usize| text[at..].starts_with("[Event \"") && text[..at].ends_with(['\n', '\r']);
    let mut ends = text.match_indices(['}', '[']);
    match ends.find(|&(at, bracket)| bracket == "}" || next_game(at)) {
        Some((at, "}")) => {
            *rest = &text[at + 1..];
            Token::Comment(&text[1..at])
        }
        end => {
            *rest = &text[end.map_or(text.len(), |(at, _)| at)..];
            Token::UnclosedComment
        }
    }
}

fn word<'a>(rest: &mut &'a str, line: &mut Vec<Token<'a>>) {
    if !rest.starts_with("0.5-")
        && let Some(number) = move_number(rest, line)
    {
        return line.extend(number.map(Token::Number));
    }
    let word = take_word(rest);
    let plain = plain(word);
    let bare = plain.trim_end_matches(['!', '?', '+', '#', '.', '…']);
    let is_label = ["", "moves", "result"].contains(&bare.trim_end_matches(':'));
    if is_label || bare.starts_with(['$', '+']) {
        return;
    }
    if let Some(result) = results::pgn(bare) {
        // In brackets of its own it is no variation's.
        if let Some(after) = rest.strip_prefix(|c| ascii(c) == ')')
            && line.pop_if(|last| *last == Token::Open).is_some()
        {
            *rest = after;
        }
        line.push(Token::Result(result));
    } else if is_numeric(bare) {
        line.push(Token::Numeric(bare.to_owned()));
    } else if line.last().is_some_and(is_lettered) && results::score(bare).is_some() {
        // Any other is the time that the move took.
        line.extend(results::is_no_time(bare).then(|| Token::Numeric(bare.to_owned())));
    } else {
        let (moves, unread) = leading_moves(bare);
        // A slip in a long transcript is refused at its own turn.
        if unread.is_empty() || moves.len() >= TELLING_MOVES {
            if let Some(last) = line.last_mut()
                && let Some(colour) = colour(last)
            {
                *last = Token::Colour(colour);
            }
            line.extend(moves.into_iter().map(Token::Move));
            line.extend((!unread.is_empty()).then(|| Token::Prose(excerpt(unread))));
        } else {
            line.push(Token::Prose(excerpt(word)));
        }
    }
}

/// No space need follow a label's colon, nor stand between Chinese and a move.
fn take_word<'a>(rest: &mut &'a str) -> &'a str {
    let most = rest.floor_char_boundary(WORD_BYTES);
    let (chinese, mut previous) = (rest.starts_with(is_chinese), None);
    let ends = |c: char| match previous.replace(ascii(c)) {
        None => false,
        Some(_) if ends_word(c) => true,
        Some(':') => !c.is_ascii_digit() || !rest.starts_with(char::is_numeric),
        Some(_) => is_chinese(c) != chinese && ascii(c) != ':',
    };
    let (word, after) = rest.split_at(rest[..most].find(ends).unwrap_or(most));
    *rest = after;
    word
}

fn colour(token: &Token) -> Option<usize> {
    let Token::Prose(word) = token else {
        return None;
    };
    let word = plain(word);
    (COLOURS.iter()).position(|names| names.contains(&word.trim_end_matches(':')))
}

/// Takes a move number, which is `None` if it only resumes a move that has been numbered.
fn move_number(rest: &mut &str, line: &[Token]) -> Option<Option<u32>> {
    let is_digit = |c: char| ascii(c).is_ascii_digit();
    let digits: String = rest.chars().take(5).take_while(|&c| is_digit(c)).collect();
    if digits.is_empty() {
        return None;
    }
    let number = plain(&digits).parse().ok()?;
    let mut after = rest[digits.len()..].chars();
    let mark = ascii(after.next()?);
    // `5)` also ends a variation, but that has a move number of the other kind before it.
    let in_a_variation = || line.iter().rev().take(NEARBY).any(|it| *it == Token::Open);
    if !matches!(mark, '.' | ':' | '、' | '。' | '…') && (mark != ')' || in_a_variation()) {
        return None;
    }
    let after = after.as_str();
    let after_digits = after.trim_start_matches(is_digit);
    let date_or_time = after_digits.len() < after.len()
        && (mark == ':' || number > 999 || after_digits.starts_with('.'));
    if date_or_time {
        return None;
    }
    let unspaced = after.trim_start_matches(' ');
    *rest = unspaced.trim_start_matches(['.', '…']);
    Some((mark != '…' && rest.len() == unspaced.len()).then_some(number))
}

/// The signs that join the points of one Morris turn.
pub(super) const JOINERS: [char; 2] = ['-', 'x'];

fn is_numeric(word: &str) -> bool {
    let points = word.strip_prefix('x').unwrap_or(word);
    let is_number =
        |part: &str| matches!(part.len(), 1..=3) && part.bytes().all(|b| b.is_ascii_digit());
    points.split(JOINERS).all(is_number)
}

/// The moves that a [`plain`] word begins with, run together as in `f5d6c3`, and the rest of it.
fn leading_moves(word: &str) -> (Vec<String>, &str) {
    let mut rest = word;
    let mut moves: Vec<String> = Vec::new();
    // A row of dashes is a rule across the page, and no row of passes.
    while moves.len() <= MAX_MOVES && !word.starts_with("---") {
        if let Some(after) = PASSES.iter().find_map(|pass| rest.strip_prefix(pass)) {
            moves.push("pass".into());
            rest = after;
        } else if let Some((point, after)) = split_point(rest) {
            match moves.last_mut() {
                Some(turn) if point.starts_with(JOINERS) => *turn += point,
                _ => moves.push(point.into()),
            }
            rest = after;
        } else {
            break;
        }
    }
    (moves, rest)
}

/// Splits after a point's name and any joiner before it.
fn split_point(text: &str) -> Option<(&str, &str)> {
    let point = text.strip_prefix(JOINERS).unwrap_or(text);
    let row = point.strip_prefix(|c: char| c.is_ascii_lowercase())?;
    let after = row.trim_start_matches(|c: char| c.is_ascii_digit());
    matches!(row.len() - after.len(), 1 | 2).then(|| text.split_at(text.len() - after.len()))
}
