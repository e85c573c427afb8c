//! Reads ahead of a run of searches in a large world, which would otherwise wait for memory one read at a time.
//!
//! Things that are listed near each other are usually near in space. So searches in order of entry mostly read a window
//! of the entries, which fits in the cache. The reads themselves change no result.

use bytemuck::cast_slice;

use super::BroadPhase;
use crate::storage::fetch;

/// The entries that a processor's own cache is taken to hold, and so how far the window reaches ahead.
const WINDOW: usize = 3000;

/// The window moves by at least this many entries at a time.
const STRIDE: usize = 500;

/// Fetching pays when there is a search for one entry in this many.
const WORTHWHILE: usize = 32;

/// How many entries have been fetched, if any are to be.
#[derive(Clone, Copy)]
pub struct Fetcher(Option<usize>);

impl Fetcher {
    pub fn is_on(self) -> bool {
        self.0.is_some()
    }
}

impl BroadPhase {
    /// For a run of about this many searches.
    pub fn fetcher(&self, searches: usize) -> Fetcher {
        Fetcher((self.filters.len() > WINDOW && searches > self.filters.len() / WORTHWHILE).then_some(0))
    }

    /// Moves the window on, for a search around `entry`.
    #[inline(never)]
    pub fn fetch_ahead(&self, entry: u32, fetcher: &mut Fetcher) {
        let (count, needed) = (self.filters.len(), entry as usize + WINDOW);
        let Some(fetched) = fetcher.0.as_mut().filter(|fetched| **fetched < needed.min(count)) else { return };
        let entries = *fetched..count.min(needed + STRIDE);
        *fetched = entries.end;
        self.grid.fetch(entries.clone());
        fetch(cast_slice(&self.filters[entries.clone()]));
        fetch(&self.change_of[entries]);
    }
}
