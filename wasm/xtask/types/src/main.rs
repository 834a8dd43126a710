//! `xtask-types FOLDER` writes the schema crate's types as TypeScript and as JSON Schema. It is a crate
//! of its own so that `npm start` can serve without waiting for it to compile.

use std::{collections::BTreeMap, error::Error, fs, path::PathBuf};

use ts_rs::{Config, TS, TypeVisitor};
use zkgauge_schema::{
    catalog, circuit, cost, count, dataset, estimate, paper, prover, record, statistics, validate,
};

/// Collects the declaration of a type, and of every type that it uses.
struct Declarations(BTreeMap<String, String>, Config);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only derived types have a path; the rest are built in.
        if T::output_path().is_some() {
            let declaration =
                format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.1));
            if self.0.insert(T::ident(&self.1), declaration).is_none() {
                T::visit_dependencies(self);
            }
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("usage: xtask-types FOLDER")?);
    let mut declarations = Declarations(BTreeMap::new(), Config::new().with_large_int("number"));
    declarations.visit::<record::BenchRecord>();
    declarations.visit::<catalog::CatalogFile>();
    declarations.visit::<catalog::OutsideDataset>();
    declarations.visit::<circuit::KnownCircuit>();
    declarations.visit::<prover::Prover>();
    declarations.visit::<prover::Fitted>();
    declarations.visit::<prover::Accuracy>();
    declarations.visit::<cost::CostQuery>();
    declarations.visit::<cost::Cost>();
    declarations.visit::<cost::Needs>();
    declarations.visit::<cost::Judgement>();
    declarations.visit::<count::CountQuery>();
    declarations.visit::<count::LineCount>();
    declarations.visit::<dataset::DatasetIndex>();
    declarations.visit::<estimate::RecipeBook>();
    declarations.visit::<dataset::Configuration>();
    declarations.visit::<estimate::Selection>();
    declarations.visit::<estimate::Query>();
    declarations.visit::<estimate::Estimate>();
    declarations.visit::<estimate::Sweep>();
    declarations.visit::<estimate::Outline>();
    declarations.visit::<estimate::Definition>();
    declarations.visit::<paper::Paper>();
    declarations.visit::<statistics::Summary>();
    declarations.visit::<validate::Validation>();

    fs::create_dir_all(&folder)?;
    fs::write(folder.join("types.ts"), declarations.0.into_values().collect::<String>())?;
    let schema = serde_json::to_string_pretty(&schemars::schema_for!(record::BenchRecord))?;
    Ok(fs::write(folder.join("record.schema.json"), schema)?)
}
