//! Names for the roundings that a count repeats, as a paper writes N for a padded size.

use crate::algebra::{Atom, Function, Polynomial};

/// Each atom with its name. One comes after those that are inside it.
pub fn of(value: &Polynomial, variables: &[String]) -> Vec<(Atom, String)> {
    let mut seen = Vec::new();
    tally(value, &mut seen);
    seen.retain(|(_, times)| *times > 1);
    let is_alone = seen.len() == 1;
    let mut names = (0..)
        .map(|number| if number == 0 { "N".into() } else { format!("N_{number}") })
        .skip(usize::from(!is_alone))
        .filter(|name| !variables.contains(name));
    seen.into_iter().map(|(atom, _)| atom.clone()).zip(&mut names).collect()
}

fn tally<'a>(value: &'a Polynomial, seen: &mut Vec<(&'a Atom, usize)>) {
    for atom in value.atoms() {
        if let Some((_, times)) = seen.iter_mut().find(|(known, _)| *known == atom) {
            *times += 1;
            continue;
        }
        atom.children().into_iter().for_each(|child| tally(child, seen));
        let is_rounding =
            matches!(atom, Atom::Function(function, _) if *function != Function::Log2);
        if is_rounding && !atom.has(&Atom::is_cost) && !atom.depends_on(&|_| true) {
            seen.push((atom, 1));
        }
    }
}
