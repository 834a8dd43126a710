//! From names as people type them to a configuration.

use zkgauge_schema::{
    catalog::{self, CURVES, LIBRARIES, same_name},
    dataset::{ConfigurationSummary, DatasetIndex},
    estimate::{ConfigurationId, Selection},
};

use crate::{
    error::{Error, ErrorKind, closest},
    small::sorted_by_key,
};

/// The machine of the zk-Bench paper's headline figures.
const DEFAULT_MACHINE: &str = "aws_m6i.8xlarge";
/// Where that one is absent, the machine of our own that has the most libraries and the largest sizes.
const OWN_MACHINE: &str = "amd_epyc_genoa_2_vcpu";
const NAMED_ALTERNATIVES: usize = 4;
/// The distance of a configuration that differs in its curve, its library and its machine.
const FURTHEST: usize = 7;

type Field = fn(&ConfigurationSummary) -> &str;

pub fn id_of(
    ConfigurationSummary { curve, library, machine, .. }: &ConfigurationSummary,
) -> ConfigurationId {
    ConfigurationId { curve: curve.clone(), library: library.clone(), machine: machine.clone() }
}

/// The configurations that fit a selection, the default first. There is at least one.
pub fn candidates<'a>(
    index: &'a DatasetIndex,
    selection: &Selection,
) -> Result<Vec<&'a ConfigurationSummary>, Error> {
    let curve = resolve(index, "curve", &selection.curve, |c| &c.curve, &|name| {
        catalog::curve(name).map(|curve| curve.id.as_str())
    })?;
    let library = resolve(index, "library", &selection.library, |c| &c.library, &|name| {
        catalog::library(name).map(|library| library.id.as_str())
    })?;
    let machine = resolve(index, "machine", &selection.machine, |c| &c.machine, &|name| {
        let mut machines = index.machines.iter();
        let found = machines
            .find(|m| same_name(&m.label, name) || same_name(&m.id, &format!("aws_{name}")));
        found.map(|machine| machine.id.as_str())
    })?;

    let wanted = [curve, library, machine];
    let found = at_distance(index, &|_| true, wanted, 0);
    if found.is_empty() {
        let asked = wanted.into_iter().flatten().collect::<Vec<_>>().join(" / ");
        let nearest = nearest(index, &|_| true, wanted);
        let message = format!("There are no measurements of {asked}. The nearest: {nearest}.");
        return Err(missing(index, message));
    }
    Ok(found)
}

/// Where a part of a formula goes from the configuration around it. It stays on that curve and that
/// machine unless `wanted` names others. Unless it names a library, one that has the part's operations
/// comes first, and then the library around it.
pub fn moved(
    index: &DatasetIndex,
    from: &ConfigurationId,
    wanted: &Selection,
    operations: &[&str],
) -> Result<ConfigurationId, Error> {
    let curve = wanted.curve.clone().or_else(|| Some(from.curve.clone()));
    let anywhere = candidates(index, &Selection { curve, ..wanted.clone() })?;
    let here = anywhere.iter().filter(|c| wanted.machine.is_some() || c.machine == from.machine);
    let lacks_one = |c: &ConfigurationSummary| {
        operations.iter().any(|wanted| c.operations.iter().all(|has| has != wanted))
    };
    if let Some(best) = here.min_by_key(|c| (lacks_one(c), c.library != from.library)) {
        return Ok(id_of(best));
    }
    let ConfigurationSummary { curve, library, .. } = anywhere[0];
    let library = wanted.library.as_ref().map(|_| library.as_str());
    Err(ErrorKind::MissingForMachine(format!(
        "{} has no measurements of {curve}{}. Price the whole formula on a machine that has, so that its lines can be compared: {}.",
        from.machine,
        library.map(|library| format!(" / {library}")).unwrap_or_default(),
        nearest(index, &|c| c.curve == *curve, [Some(curve), library, None])
    ))
    .into())
}

fn missing(index: &DatasetIndex, message: String) -> Error {
    ErrorKind::UnknownConfiguration(format!("{message}{}", upstream_hint(index))).into()
}

fn upstream_hint(index: &DatasetIndex) -> &'static str {
    if index.upstream {
        ""
    } else {
        " This build lacks the upstream data: `npm run data:fetch` adds it."
    }
}

fn resolve<'a>(
    index: &'a DatasetIndex,
    kind: &str,
    name: &Option<String>,
    field: Field,
    alias: &dyn Fn(&str) -> Option<&'a str>,
) -> Result<Option<&'a str>, Error> {
    let Some(name) = name.as_deref().map(str::trim) else { return Ok(None) };
    let ids = || index.configurations.iter().map(field);
    let found = ids().find(|&id| id == name).or_else(|| ids().find(|id| same_name(id, name)));
    if let Some(id) = found.or_else(|| alias(name)) {
        return Ok(Some(id));
    }
    let mut known: Vec<&str> = sorted_by_key(ids(), |&id| id);
    known.dedup();
    let guess = closest(name, &known).map(|id| format!(" Did you mean {id}?"));
    let (guess, known) = (guess.unwrap_or_default(), known.join(", "));
    Err(missing(index, format!("There is no {kind} `{name}`.{guess} The dataset has {known}.")))
}

/// A different curve matters most, and a different machine least.
fn distance(candidate: &ConfigurationSummary, wanted: [Option<&str>; 3]) -> usize {
    let ids = [&candidate.curve, &candidate.library, &candidate.machine];
    ids.iter()
        .zip(wanted)
        .fold(0, |sum, (id, want)| 2 * sum + usize::from(want.is_some_and(|w| w != *id)))
}

fn preference(candidate: &ConfigurationSummary) -> impl Ord + use<> {
    (
        CURVES.iter().position(|curve| curve.id == candidate.curve).unwrap_or(usize::MAX),
        LIBRARIES.iter().position(|library| library.id == candidate.library).unwrap_or(usize::MAX),
        candidate.library.contains('@'),
        candidate.machine != DEFAULT_MACHINE,
        candidate.machine != OWN_MACHINE,
        usize::MAX - candidate.operations.len(),
    )
}

/// The configurations that pass a test and are at one distance, the preferred first.
fn at_distance<'a>(
    index: &'a DatasetIndex,
    passes: &dyn Fn(&ConfigurationSummary) -> bool,
    wanted: [Option<&str>; 3],
    far: usize,
) -> Vec<&'a ConfigurationSummary> {
    let found = index.configurations.iter().filter(|c| distance(c, wanted) == far && passes(c));
    sorted_by_key(found, |candidate| preference(candidate))
}

fn nearest(
    index: &DatasetIndex,
    passes: &dyn Fn(&ConfigurationSummary) -> bool,
    wanted: [Option<&str>; 3],
) -> String {
    // Only the nearest are named, and sorting the rest would cost more than an estimate.
    let mut names = Vec::new();
    for far in 0..=FURTHEST {
        if names.len() < NAMED_ALTERNATIVES {
            for c in at_distance(index, passes, wanted, far)
                .iter()
                .take(NAMED_ALTERNATIVES - names.len())
            {
                names.push(format!("{} / {} / {}", c.curve, c.library, c.machine));
            }
        }
    }
    match index.configurations.iter().filter(|c| passes(c)).count() - names.len() {
        0 => names.join("; "),
        more => format!("{}; and {more} more", names.join("; ")),
    }
}

/// A sentence that names the configurations nearest to `id` that have an operation. The index does not
/// say with how many threads, so they are sure to have it only without a limit on those.
pub fn alternatives(
    index: &DatasetIndex,
    id: &ConfigurationId,
    operation: &str,
    limits_threads: bool,
) -> String {
    let has_it = |c: &ConfigurationSummary| c.operations.iter().any(|o| o == operation);
    match nearest(index, &has_it, [Some(&id.curve), Some(&id.library), Some(&id.machine)]).as_str()
    {
        "" => format!("No configuration has it.{}", upstream_hint(index)),
        names if limits_threads => format!("Without a limit on threads, these have it: {names}."),
        names => format!("These have it: {names}."),
    }
}
