//! Names, stored end to end in one buffer: about 20 bytes each beyond their own text.

use hashbrown::HashTable;

use super::hash::checksum;
use crate::dynamics::Id;

/// The bytes before a name in the buffer: its id, then its length.
const HEADER: usize = 6;

/// Names and ids, each found from the other. Both tables hold offsets into the buffer.
#[derive(Default)]
pub(super) struct Names {
    buffer: Vec<u8>,
    by_name: HashTable<u32>,
    by_id: HashTable<u32>,
    /// Bytes of the buffer that belong to removed names.
    unused: usize,
}

#[inline(never)]
fn entry(buffer: &[u8], offset: u32) -> (Id, &[u8]) {
    let bytes = &buffer[offset as usize..];
    let length = u16::from_le_bytes([bytes[4], bytes[5]]);
    (Id::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]), &bytes[HEADER..][..length.into()])
}

/// Fibonacci hashing, folded so that a 32-bit machine sees the well-mixed half too.
fn hash_id(id: Id) -> u64 {
    let mixed = u64::from(id).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ (mixed >> 32)
}

impl Names {
    pub fn id_of(&self, name: &str) -> Option<Id> {
        let name = name.as_bytes();
        let offset = self.by_name.find(checksum(name), |&offset| entry(&self.buffer, offset).1 == name)?;
        Some(entry(&self.buffer, *offset).0)
    }

    #[inline(never)]
    fn offset_of(&self, id: Id) -> Option<u32> {
        self.by_id.find(hash_id(id), |&offset| entry(&self.buffer, offset).0 == id).copied()
    }

    pub fn name_of(&self, id: Id) -> Option<&str> {
        str::from_utf8(entry(&self.buffer, self.offset_of(id)?).1).ok()
    }

    /// Makes room for `count` more names of about `length` bytes.
    #[inline(never)]
    pub fn reserve(&mut self, count: usize, length: usize) {
        let Self { buffer, by_name, by_id, .. } = self;
        buffer.reserve(count * (HEADER + length));
        by_name.reserve(count, |&offset| checksum(entry(buffer, offset).1));
        by_id.reserve(count, |&offset| hash_id(entry(buffer, offset).0));
    }

    /// The bytes in the buffer.
    pub fn size(&self) -> usize {
        self.buffer.len()
    }

    /// Names something that has no name, with a name that nothing has.
    #[inline(never)]
    pub fn insert(&mut self, id: Id, name: &[u8]) {
        self.reserve(1, name.len());
        let offset = self.buffer.len() as u32;
        self.buffer.extend_from_slice(&id.to_le_bytes());
        self.buffer.extend_from_slice(&(name.len() as u16).to_le_bytes());
        self.buffer.extend_from_slice(name);
        // Room was reserved, so neither table rehashes here.
        for (table, hash) in [(&mut self.by_name, checksum(name)), (&mut self.by_id, hash_id(id))] {
            table.insert_unique(hash, offset, |_| 0);
        }
    }

    pub fn remove(&mut self, id: Id) {
        let Some(offset) = self.offset_of(id) else { return };
        let name = entry(&self.buffer, offset).1;
        self.unused += HEADER + name.len();
        for (table, hash) in [(&mut self.by_name, checksum(name)), (&mut self.by_id, hash_id(id))] {
            if let Ok(found) = table.find_entry(hash, |&other| other == offset) {
                found.remove();
            }
        }
        if 2 * self.unused > self.buffer.len() {
            let old = std::mem::take(self);
            // The tables' order decides only where a name is stored, which nothing can see.
            for &offset in &old.by_id {
                let (id, name) = entry(&old.buffer, offset);
                self.insert(id, name);
            }
        }
    }
}
