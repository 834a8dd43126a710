//! A formula's result at each value of one variable.

use zkgauge_schema::estimate::Sweep;

use crate::{
    error::Error, eval::Evaluator, formula::Formula, limits, pricers::Pricers, recipes::Recipes,
    report,
};

pub fn sweep<'a>(
    recipes: &'a Recipes,
    pricers: &'a Pricers<'a>,
    formula: &'a Formula<'a>,
    variable: &'a str,
    values: &[f64],
) -> Result<Sweep, Error> {
    let mut sweep = Sweep {
        configuration: pricers.get(0).id.clone(),
        on: None,
        amounts: Vec::new(),
        pieces: Vec::new(),
        notes: Vec::new(),
        warnings: Vec::new(),
        error: None,
    };
    let (mut steps, mut priced_on) = (0, 0);
    for &value in values {
        let mut evaluator = Evaluator::new(recipes, pricers, formula);
        evaluator.names_steps = false;
        let amount = evaluator.run(Some((variable, value))).and_then(|lines| {
            let result = lines.result();
            priced_on |= result.priced_on;
            let amount = report::amount(result, &evaluator.ledger)?;
            report::add_notes(&result.quantity, &evaluator.ledger, pricers, &mut sweep.notes);
            Ok(amount)
        });
        steps += evaluator.steps;
        sweep.pieces.push(if amount.is_ok() { evaluator.ledger.piece } else { 0 });
        limits::check(steps, limits::SWEEP_STEPS)?;
        match amount {
            Ok(amount) => sweep.amounts.push(Some(amount)),
            Err(error) => {
                sweep.amounts.push(None);
                sweep.error.get_or_insert_with(|| error.refusal(formula.source));
            }
        }
    }
    // An empty sum is a bare 0, which fits any unit.
    let unit = sweep.amounts.iter().flatten().map(|amount| amount.unit).max();
    for amount in sweep.amounts.iter_mut().flatten().filter(|amount| amount.high == 0.0) {
        amount.unit = unit.unwrap_or(amount.unit);
    }
    Ok(Sweep { warnings: report::messages(&sweep.notes), on: pricers.listed(priced_on), ..sweep })
}
