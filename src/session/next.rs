//! Chooses the puzzle that follows a win.

use super::progress::solved_indices;
use crate::library::{
    Catalogue, Collection, FileDeps, Library, PuzzleSource, Request, endless_name,
};
use crate::puzzle::CancelToken;
use crate::store::Store;

/// How many levels that do not load are skipped before their pack is given up.
const MAX_BROKEN_LEVELS: usize = 10;

/// Returns the name of the puzzle to play after the one called `name`, or `None` if there are no
/// puzzles to choose from. This reads the disk.
///
/// It is the next unsolved puzzle of the same pack, and after those the pack's Endless. Failing
/// that, it is the next unsolved one of the same family in `collection`, and then of the families
/// after that. Where all are solved, it is simply the next one.
pub fn next_puzzle(
    name: &str,
    collection: Collection,
    library: &Library,
    store: Option<&Store>,
) -> Option<String> {
    let library = library.silenced();
    let open = |name: &str| library.open(&Request::new(name), &FileDeps::default()).ok();
    let current = open(name);
    if let Some(source) = &current
        && let Some(next) = next_in_pack(source, store)
    {
        return Some(next);
    }

    let catalogue = library.catalogue(collection, &FileDeps::default()).ok()?;
    let candidates = in_order_of_preference(&catalogue, current.as_ref());
    let unsolved = candidates
        .iter()
        .take_while(|_| !CancelToken::is_current_cancelled())
        .filter_map(|name| open(name))
        .find_map(|source| first_unsolved(&source, source.indices(), store));
    unsolved.or_else(|| next_listed(&catalogue, current.as_ref()))
}

/// The name of the next unsolved level of a pack, going round at its end, or else of its Endless.
fn next_in_pack(pack: &PuzzleSource, store: Option<&Store>) -> Option<String> {
    let current = pack.indices().start;
    let others = (current + 1..pack.puzzle_count()).chain(0..current);
    let endless = || pack.has_endless().then(|| endless_name(&pack.name));
    first_unsolved(pack, others, store).or_else(endless)
}

/// The name of the first puzzle of `source` among `indices` that is unsolved and that loads.
fn first_unsolved(
    source: &PuzzleSource,
    indices: impl Iterator<Item = usize>,
    store: Option<&Store>,
) -> Option<String> {
    let solved = solved_indices(source, store);
    let unsolved = indices.filter(|index| !solved.contains(index));
    let index = unsolved
        .take(MAX_BROKEN_LEVELS + 1)
        .find(|&index| source.bare_puzzle(index).is_ok())?;
    Some(source.name_of(index))
}

/// The names in `catalogue` other than that of `current`: the later ones of its family, the earlier
/// ones, and then those of each other family in turn.
fn in_order_of_preference(catalogue: &Catalogue, current: Option<&PuzzleSource>) -> Vec<String> {
    let mut families: Vec<Vec<String>> = catalogue
        .sections
        .iter()
        .map(|section| section.names().collect())
        .collect();
    if let Some(source) = current {
        if let Some(place) = catalogue.place_of(&source.name) {
            families[place.section].rotate_left(place.index);
            families[place.section].remove(0);
            families.rotate_left(place.section);
        } else if let Some(section) = section_of_family(catalogue, source) {
            families.rotate_left(section);
        }
    }
    families.concat()
}

/// The index of the section whose heading is the `family` of a puzzle that is not listed itself.
fn section_of_family(catalogue: &Catalogue, source: &PuzzleSource) -> Option<usize> {
    let family = source.bare_puzzle(0).ok()?.metadata.family?;
    let mut sections = catalogue.sections.iter();
    sections.position(|section| section.title == family)
}

/// The name that follows that of `current` in `catalogue`, or else the first one there.
fn next_listed(catalogue: &Catalogue, current: Option<&PuzzleSource>) -> Option<String> {
    let place = current.and_then(|source| catalogue.place_of(&source.name));
    let listed_name = place.map(|place| catalogue.name(place));
    let mut from_current = catalogue
        .names()
        .skip_while(|name| Some(name) != listed_name.as_ref());
    from_current.nth(1).or_else(|| catalogue.names().next())
}
