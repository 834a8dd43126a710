//! `on(…)`. The operations that it moves are kept apart from the others, and labelled.

use std::{mem::replace, ptr, rc::Rc};

use zkgauge_estimator::{
    error::{Error, Span},
    eval::{Earlier, Move},
    syntax::{Argument, Expr},
};

use super::state::{Evaluator, Found, Place, Value, uncountable};
use crate::algebra::{Comparison, Polynomial};

/// Choosing a configuration takes about as long as this many steps.
const STEPS_OF_A_MOVE: usize = 200;

impl<'a> Evaluator<'a> {
    pub(super) fn on(&mut self, arguments: &'a [Argument], span: Span) -> Result<Value<'a>, Error> {
        let call = Move::read(arguments, span)?;
        let id = call.destination(self.store, &self.place.id)?;
        self.steps += STEPS_OF_A_MOVE;
        // The threads decide which series there are, so a variable here keeps its own value.
        let mut threads = self.place.threads;
        if let Some(expr) = call.threads {
            let given = self.quantity(expr)?;
            let own =
                given.own_value().ok_or_else(|| uncountable("its threads vary", expr.span))?;
            self.settle(&Comparison::equal(&given, &Polynomial::number(own)));
            threads = Some(own as u32);
        }
        let all = [
            ("curve", call.selection.curve.is_some(), id.curve.clone()),
            ("library", call.selection.library.is_some(), id.library.clone()),
            ("machine", call.selection.machine.is_some(), id.machine.clone()),
            ("threads", call.threads.is_some(), threads.unwrap_or(0).to_string()),
        ];
        let was_changed = |key| self.place.changes.iter().any(|(known, _)| *known == key);
        let changed = all.into_iter().filter(|(key, is_given, _)| *is_given || was_changed(*key));
        let changes = changed.map(|(key, _, value)| (key, value)).collect();
        let outer = replace(&mut self.place, Rc::new(Place { id, threads, changes }));
        let value = self.evaluate(call.expression);
        self.place = outer;
        value
    }

    /// An earlier line's value in the place now in force. It sees the names that it saw then.
    pub(super) fn count_again(
        &mut self,
        (expr, earlier): (&'a Expr, Earlier),
    ) -> Result<Found<'a>, Error> {
        let mut known = self.moved_lines.iter();
        if let Some((.., found)) =
            known.find(|(line, place, _)| ptr::eq(*line, expr) && *place == self.place)
        {
            return Ok(found.clone());
        }
        let hidden = self.scope.rewind(earlier);
        let found = self.apart(|this| this.evaluate(expr));
        self.scope.restore(hidden);
        self.moved_lines.push((expr, self.place.clone(), found.clone()?));
        found
    }
}
