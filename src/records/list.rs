//! Reads PGN, move lists and transcripts. Tags, move numbers and titles are all optional, so the
//! work is in telling moves from prose, and where one game ends and the next begins.

use super::draft::Draft;
use super::error::{Fault, excerpt};
use super::replay::{self, TELLING_MOVES};
use super::token::{Token, is_lettered, is_move, is_prose, is_versus, is_word, resembles_move};
use super::words::{self, JOINERS};
use super::{MAX_NESTING, Notice, pgn, variant};
use crate::games::{Family, Rules, plain};

/// Each line of a game with no tags or numbers costs a replay, until it has this many moves.
const LONGEST_UNMARKED: usize = 500;

/// Takes the next game off the front of `rest`.
pub(super) fn next(rest: &mut &str, given: Option<Rules>) -> Option<Result<Draft, Fault>> {
    loop {
        let list = List::take(rest);
        if list.has_begun() {
            return Some(list.finish(given));
        } else if rest.trim_start().is_empty() {
            return None;
        }
    }
}

#[derive(Default)]
struct List<'a> {
    draft: Draft,
    tags: Vec<(&'a str, String)>,
    /// The first fault. Reading goes on to the end of the game, so that the next is not harmed.
    fault: Option<Fault>,
    numbered: bool,
    lettered: bool,
    /// How many variations are open.
    depth: usize,
    /// A lone `-` or `x` waits for its second point.
    joining: bool,
    ended: bool,
}

impl<'a> List<'a> {
    fn take(rest: &mut &'a str) -> Self {
        let mut list = Self::default();
        let mut ahead = *rest;
        // Prose after moves is a remark if the game goes on, and otherwise the next game's title.
        let mut remark = None;
        while !list.ended && !ahead.trim_start().is_empty() {
            let from = ahead.trim_start();
            let mut line = words::next_line(&mut ahead);
            let prose = list.prose_in(&line);
            if let Some(prose) = prose {
                let text = from[..from.len() - ahead.len()].trim_end();
                if !list.has_moves() {
                    list.title(text);
                } else if prose == line.len() {
                    remark.get_or_insert(text);
                }
                // Whatever becomes of the line, no move in it is dropped unremarked.
                if list.has_moves() && line[..prose].iter().any(is_lettered) {
                    list.draft.notice(Notice::Skipped(excerpt(text)));
                }
                line.drain(..prose);
            }
            if list.is_followed_by_game(&line, remark.is_some() || prose.is_some()) {
                return list;
            }
            if let Some(remark) = remark.take_if(|_| line.iter().any(is_move)) {
                list.draft.notice(Notice::Skipped(excerpt(remark)));
            }
            list.add_line(line);
            if remark.is_none() {
                *rest = ahead;
            }
        }
        *rest = ahead;
        list
    }

    fn has_moves(&self) -> bool {
        !self.draft.moves.is_empty()
    }

    fn has_begun(&self) -> bool {
        self.has_moves()
            || !self.tags.is_empty()
            || self.draft.stated.is_some()
            || self.fault.is_some()
    }

    /// If the line is prose, how many of its tokens are: a game may follow a label on one line.
    /// A line that could be moves never is, so that a slip in it is reported and not dropped.
    fn prose_in(&self, line: &[Token]) -> Option<usize> {
        let first_word = line
            .iter()
            .find(|token| is_lettered(token) || is_prose(token))?;
        let begins_as_prose = matches!(first_word, Token::Prose(word) if !resembles_move(word));
        let numbered_move =
            matches!(line[0], Token::Number(_)) && (self.has_moves() || line.iter().any(is_move));
        if self.depth > 0 || numbered_move || !(begins_as_prose || line.iter().any(is_versus)) {
            return None;
        }
        let label = 1 + line
            .iter()
            .rposition(|token| is_prose(token) || *token == Token::Close)?;
        let count = |tokens: &[Token], kind: fn(&Token) -> bool| {
            tokens.iter().filter(|token| kind(token)).count()
        };
        let (before, after) = line.split_at(label);
        if count(before, is_lettered) > count(before, is_word) + 1 {
            return None;
        }
        if count(after, is_lettered) < TELLING_MOVES {
            return Some(line.len());
        }
        // In `Game 2: h8 i9 j10` the number is the label's.
        let is_number = |token: &Token| matches!(token, Token::Number(_) | Token::Numeric(_));
        let is_alone = !self.numbered && count(after, is_number) == 1;
        Some(label + usize::from(is_number(&after[0]) && (is_number(&after[1]) || is_alone)))
    }

    /// A title that is exactly a `--game` value is how an exported list states its rules.
    fn title(&mut self, title: &str) {
        match variant::named(title) {
            Some(rules) if rules.to_string() == title => self.draft.stated = Some(rules),
            Some(rules) => self.draft.suggested = Some(rules),
            None => {}
        }
    }

    fn is_followed_by_game(&self, line: &[Token], titled: bool) -> bool {
        match line {
            [Token::Tag(name, _), ..] if !self.has_moves() => {
                let is_event = |name: &str| name.eq_ignore_ascii_case("event");
                is_event(name) && self.tags.iter().any(|(name, _)| is_event(name))
            }
            _ if !self.has_moves() => false,
            [Token::Tag(..) | Token::BrokenTag(_), ..] => true,
            _ if self.depth > 0 || !line.iter().any(is_move) => false,
            [Token::Number(1), ..] => true,
            [Token::Numeric(number), Token::Move(_), ..] if number == "1" => true,
            [Token::Number(_), ..] => false,
            _ if self.numbered || !self.tags.is_empty() => false,
            _ => titled || self.cannot_go_on_with(line),
        }
    }

    /// Tells games written one to a line from one game wrapped over several.
    fn cannot_go_on_with(&self, line: &[Token]) -> bool {
        let moves = line.iter().filter_map(|token| match token {
            Token::Move(text) => Some(text.as_str()),
            _ => None,
        });
        let opening: Vec<_> = moves.take(TELLING_MOVES).collect();
        let played = || self.draft.moves.iter().map(|written| written.text.as_str());
        let placements = opening.iter().filter(|text| !text.contains(JOINERS));
        if placements.count() < TELLING_MOVES || self.draft.moves.len() > LONGEST_UNMARKED {
            return false;
        }
        // Only a capture frees a point to be played again.
        let replays = |text: &&str| *text != "pass" && played().any(|earlier| earlier == *text);
        let blocked = !played().any(|text| text.contains(JOINERS)) && opening.iter().any(replays);
        let opens_alike = played().next() == Some(opening[0]) && opening[0] != "pass";
        blocked && (opens_alike || replay::opens_reversi(&opening))
            || replay::is_complete(&self.draft)
    }

    fn add_line(&mut self, line: Vec<Token<'a>>) {
        if !self.lettered && self.depth == 0 && line.iter().any(is_lettered) {
            self.lettered = true;
            // A number alone on the line before was a move number, and no PlayOK point.
            if self.draft.moves.len() == 1 && self.draft.family.take().is_some() {
                self.draft.moves.clear();
                self.numbered = true;
            }
        }
        for token in line {
            match self.add(token) {
                Err(fault) if fault.stops_reading() => {
                    (self.fault, self.ended) = (Some(fault), true);
                    return;
                }
                Err(fault) => self.fault = self.fault.take().or(Some(fault)),
                Ok(()) => {}
            }
        }
    }

    fn add(&mut self, token: Token<'a>) -> Result<(), Fault> {
        match token {
            Token::Tag(..) if self.tags.len() == super::MAX_MOVES => return Err(Fault::TooLong),
            Token::Tag(name, value) => self.tags.push((name, value)),
            Token::BrokenTag(line) => return Err(Fault::unreadable(line)),
            Token::UnclosedComment => {
                self.ended = true;
                return Err(Fault::Unclosed('{'));
            }
            Token::Open if self.depth == MAX_NESTING => return Err(Fault::TooDeep),
            Token::Open => self.depth += 1,
            Token::Close if self.depth == 0 => return Err(Fault::unreadable(")")),
            Token::Close => self.depth -= 1,
            Token::Move(_) if self.depth > 0 => self.draft.notice(Notice::Variations),
            Token::Numeric(_) if self.depth > 0 && !self.lettered => {
                self.draft.notice(Notice::Variations)
            }
            _ if self.depth > 0 => {}
            Token::Comment(comment) => self.draft.comment(comment),
            Token::Number(_) => self.numbered = true,
            Token::Result(result) => (self.draft.result, self.ended) = (result, true),
            Token::Numeric(word) if self.lettered => match words::score(&word) {
                Some(result) => (self.draft.result, self.ended) = (Some(result), true),
                None => self.numbered |= !self.has_moves(),
            },
            Token::Numeric(word) => {
                self.draft.family = Some(Family::Morris);
                return self.add_move(pgn::from_playok(&word).unwrap_or(word));
            }
            Token::Move(text) => return self.add_move(text),
            Token::Prose(word) => return self.add_word(word),
        }
        Ok(())
    }

    fn add_move(&mut self, text: String) -> Result<(), Fault> {
        let joins = std::mem::take(&mut self.joining);
        match self.draft.moves.last_mut() {
            Some(last) if joins => last.text += &text,
            _ => self.draft.push(None, text)?,
        }
        Ok(())
    }

    /// A word that is no move still takes its place among them, to be refused at its turn.
    fn add_word(&mut self, word: String) -> Result<(), Fault> {
        let joiner = plain(&word).parse().ok().filter(|c| JOINERS.contains(c));
        match (joiner, self.draft.moves.last_mut()) {
            (Some(joiner), Some(last)) => last.text.push(joiner),
            _ => self.draft.push(None, word)?,
        }
        self.joining = joiner.is_some();
        Ok(())
    }

    fn finish(mut self, given: Option<Rules>) -> Result<Draft, Fault> {
        let unclosed = (self.depth > 0).then_some(Fault::Unclosed('('));
        if let Some(fault) = self.fault.take().or(unclosed) {
            return Err(fault);
        }
        if self.draft.family == Some(Family::Morris) && self.tags.is_empty() {
            self.check_numbers(given)?;
        }
        pgn::apply_tags(&self.tags, &mut self.draft)?;
        Ok(self.draft)
    }

    /// Any column of numbers would pass for PlayOK's points, so it takes another sign of Morris.
    fn check_numbers(&self, given: Option<Rules>) -> Result<(), Fault> {
        let slides_or_takes = self
            .draft
            .moves
            .iter()
            .any(|written| written.text.contains(JOINERS));
        match self.draft.stated.or(given).or(self.draft.suggested) {
            Some(rules) if rules.family() != Family::Morris => Err(Fault::Numbers),
            None if !self.numbered && !slides_or_takes => Err(Fault::Untold),
            _ => Ok(()),
        }
    }
}
