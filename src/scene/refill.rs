//! Overwriting a [`Value`] in place. A scene's things are mostly alike, so reading each over the last allocates nothing.

use super::Value;

/// Bytes that are known to be UTF-8.
#[inline(never)]
pub(crate) fn as_text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

impl Value {
    #[inline(always)]
    pub(crate) fn set_number(&mut self, number: f64) {
        match self {
            Self::Number(old) => *old = number,
            _ => self.replace(Self::Number(number)),
        }
    }

    #[inline(never)]
    fn replace(&mut self, new: Self) {
        *self = new;
    }

    #[inline(never)]
    pub(crate) fn set_text(&mut self, text: &[u8]) {
        let text = as_text(text);
        match self {
            Self::Text(old) => text.clone_into(old),
            _ => self.replace(text.into()),
        }
    }

    /// Becomes an object or a list, whose entries are then written in order with [`Self::entry`].
    #[inline(always)]
    pub(crate) fn open(&mut self, object: bool) {
        if !matches!((&self, object), (Self::Object(_), true) | (Self::List(_), false)) {
            self.replace(if object { Self::Object(Vec::new()) } else { Self::List(Vec::new()) });
        }
    }

    /// The place for the entry at `index`. An object's gets `key`, which is UTF-8.
    #[inline(never)]
    pub(crate) fn entry(&mut self, index: usize, key: &[u8]) -> &mut Self {
        match self {
            Self::List(items) => {
                if index == items.len() {
                    items.push(Self::Null);
                }
                &mut items[index]
            }
            Self::Object(members) => {
                if index == members.len() {
                    members.push(Default::default());
                }
                let (old, member) = &mut members[index];
                if old.as_bytes() != key {
                    *old = String::from(as_text(key)).into();
                }
                member
            }
            _ => self,
        }
    }

    /// Drops what is left over beyond the `count` entries that were written.
    #[inline(never)]
    pub(crate) fn close(&mut self, count: usize) {
        match self {
            Self::List(items) if count < items.len() => items.truncate(count),
            Self::Object(members) if count < members.len() => members.truncate(count),
            _ => {}
        }
    }
}
