//! Scenes as JSON text.
//!
//! One pass checks the syntax and notes where each thing starts. Each is then read when it is wanted,
//! so a scene over the limits is refused before anything is built, and a large one is never held as a tree.

mod encoding;
mod parser;

pub(crate) use encoding::{check_size, decode};
use parser::{Parser, line_and_column};

use super::{
    Definition, Error, Key, Kind, Result, Scene, SettingsDef, Source, Value, read, read_settings, refuse, version_of,
};
use crate::model::Id;

/// A scene's text, with an index of its things.
pub(crate) struct SceneText<'a> {
    text: &'a str,
    /// The top-level object, without the lists of things.
    top: Value,
    /// For each kind, where each thing starts, and the id that it states.
    things: [Vec<(usize, Option<Id>)>; Kind::ALL.len()],
}

impl<'a> SceneText<'a> {
    /// Lends `read` the scene in a text, and adds to any error its line and column.
    pub fn lend<T>(text: &'a str, read: impl FnOnce(&dyn Source) -> Result<T>) -> Result<T> {
        let scene = Self::scan(text)?;
        read(&scene).map_err(|error| scene.place(error))
    }

    fn scan(text: &'a str) -> Result<Self> {
        let mut scene = Self { text, top: Value::Null, things: Default::default() };
        let mut parser = Parser::new(text, 0);
        match parser.peek()? {
            b'{' => {}
            _ if parser.at == text.len() => refuse!("", "the text is empty; expected a scene, which starts with {{"),
            _ => {
                let place = line_and_column(text, parser.at);
                let start = super::value::shorten(Parser::new(text, parser.at).line());
                refuse!("", "{place}: expected a scene, which is a JSON object and starts with {{, but found {start}")
            }
        }
        let mut settings = Vec::new();
        let scanned = scene.scan_members(&mut parser, &mut settings);
        scene.top = Value::Object(settings);
        // A later version may have another syntax, so its number says more than a fault further on.
        match version_of(&scene.top).and(scanned).and_then(|()| parser.end()) {
            Ok(()) => Ok(scene),
            Err(error) => Err(scene.place(error)),
        }
    }

    fn scan_members(&mut self, parser: &mut Parser, settings: &mut Vec<(Key, Value)>) -> Result<()> {
        let (mut members, mut seen) = (parser.enter()?, [false; Kind::ALL.len()]);
        while parser.next(&mut members)? {
            let key = parser.key()?;
            match Kind::ALL.into_iter().find(|kind| kind.list() == key) {
                Some(kind) if std::mem::replace(&mut seen[kind as usize], true) => {
                    refuse!(&key, "stated twice; keep one")
                }
                Some(kind) => self.scan_list(kind, parser)?,
                None => settings.push((key.into_owned().into(), parser.value()?)),
            }
        }
        Ok(())
    }

    fn scan_list(&mut self, kind: Kind, parser: &mut Parser) -> Result<()> {
        if parser.peek()? != b'[' {
            refuse!(kind.list(), "{} is not a list", parser.value()?.brief());
        }
        let mut things = parser.enter()?;
        while parser.next(&mut things)? {
            kind.check_count(things.count).map_err(|error| error.under(kind.list()))?;
            let thing = (parser.at, self.scan_thing(parser)?);
            self.things[kind as usize].push(thing);
        }
        Ok(())
    }

    /// Moves past a thing, and returns the id that it states.
    fn scan_thing(&self, parser: &mut Parser) -> Result<Option<Id>> {
        if parser.peek()? != b'{' {
            return parser.skip().map(|()| None);
        }
        let (mut members, mut id) = (parser.enter()?, None);
        while parser.next(&mut members)? {
            if parser.key()? == "id" {
                id = read(&Parser::new(self.text, parser.at).value()?).ok();
            }
            parser.skip()?;
        }
        Ok(id)
    }

    /// Adds to an error the line and column that its path leads to, or as near as the text goes.
    fn place(&self, mut error: Error) -> Error {
        let (mut at, mut path) = (0, error.path());
        while let Some((inner, rest)) = self.step_into(at, path) {
            (at, path) = (inner, rest);
        }
        if at > 0 {
            let cause = format!("{} ({})", error.cause(), line_and_column(self.text, at));
            error = error.reworded(cause);
        }
        error
    }

    /// Follows the first key or index of `path` from the value at `at`. Returns the new offset and the rest.
    fn step_into<'p>(&self, at: usize, path: &'p str) -> Option<(usize, &'p str)> {
        let (name, rest) = super::path::first_step(path)?;
        let mut parser = Parser::new(self.text, at);
        let opening = parser.peek().ok().filter(|byte| b"[{".contains(byte))?;
        let (wanted, mut entries) = (name.parse().ok(), parser.enter().ok()?);
        while parser.next(&mut entries).ok()? {
            let found = if opening == b'{' { parser.key().ok()? == name } else { wanted == Some(entries.count - 1) };
            if found {
                parser.peek().ok()?;
                return Some((parser.at, rest));
            }
            parser.skip().ok()?;
        }
        None
    }
}

impl Scene {
    /// A scene from its JSON text. A world checks it.
    pub fn from_json(text: &str) -> Result<Self> {
        check_size(text.len())?;
        SceneText::lend(text, Self::read)
    }
}

impl Source for SceneText<'_> {
    fn settings(&self) -> Result<SettingsDef> {
        read_settings(&self.top)
    }

    fn count(&self, kind: Kind) -> usize {
        self.things[kind as usize].len()
    }

    fn stated_id(&self, kind: Kind, index: usize) -> Option<Id> {
        self.things[kind as usize][index].1
    }

    fn definition(&self, kind: Kind, index: usize) -> Result<Definition> {
        Definition::in_scene(&self.top, kind, &Parser::new(self.text, self.things[kind as usize][index].0).value()?)
    }
}
