//! Warnings and refusals. Programs read the kind; the message is for people, and may be reworded.

data! {
    /// What to know before citing a figure.
    pub struct Note {
        /// What sort of thing it says.
        kind: NoteKind,
        /// The same in words.
        message: String,
    }

    /// Why there is no answer.
    pub struct Refusal {
        /// What sort of cause it has.
        kind: RefusalKind,
        /// The cause, and the fix where there is one.
        message: String,
        /// The cause alone, where the message also names a file, alternatives or a flag.
        brief?: String,
        /// The name that is unknown, or the operation that is missing.
        subject?: String,
        /// The part of the formula that is at fault.
        span?: Span,
        /// Text that would do in the span's place.
        suggestion?: String,
    }

    /// A stretch of a formula, in UTF-16 code units as JavaScript counts them.
    #[derive(Copy)]
    pub struct Span {
        /// The first position.
        start: usize,
        /// The position after the last.
        end: usize,
    }
}

words! {
    /// What a note says.
    pub enum NoteKind {
        /// A size is outside the measured ones.
        Extrapolated,
        /// An operation that was not measured is priced from another.
        Substitution,
        /// What the source of a measurement says of it.
        Measurement,
        /// A size was rounded up or padded.
        Padded,
        /// A smaller size of an operation takes longer.
        Falls,
        /// An operation was measured faster on fewer threads.
        FewerThreads,
        /// The times are scaled to the timings that the query gives.
        Given,
        /// The figures come from a snapshot.
        Snapshot,
        /// A time is for other cores than it was measured on.
        Cores,
        /// The formula may not mean what its author did.
        Reading,
        /// Where a machine's rent comes from.
        Price,
        /// A recipe has no back-test, so its interval leaves out its own error.
        NoBacktest,
        /// A recipe is used outside what its back-test covers.
        Untested,
        /// The figure is a lower bound.
        LowerBound,
        /// Something that was not given is assumed.
        Assumption,
        /// Any other remark by a recipe or a formula.
        Remark,
        /// A recipe is priced on a library that its prover does not use.
        OtherLibrary,
        /// A recipe describes another version.
        OtherVersion,
        /// The usual default configuration cannot price the formula.
        OtherDefault,
        /// The time includes more or less than was asked for.
        Includes,
        /// The machine's own runs set the level of the time.
        Runs,
        /// It rests on the caller's own measurements, which are in no dataset.
        OwnData,
        /// The caller brought measurements of their own, and the answer does not rest on them.
        UnusedData,
        /// A figure is absent.
        Missing,
        /// The prover cannot prove a circuit of this size at all.
        Impossible,
    }

    /// Why something is refused.
    pub enum RefusalKind {
        /// There is nothing to read or to price.
        Empty,
        /// The input is past a stated limit.
        Limit,
        /// The text is not in the formula language.
        Syntax,
        /// A formula's name, a prover, a circuit or a workload does not exist.
        UnknownName,
        /// An argument or a setting is missing, repeated or not one of its choices.
        Arguments,
        /// The units do not fit.
        Units,
        /// A value is outside what its function takes.
        Domain,
        /// The field has no FFT of this size.
        FftTooLarge,
        /// There is no such curve, library or machine, or no data on the three together.
        UnknownConfiguration,
        /// The configuration has no measurement of an operation.
        MissingOperation,
        /// The curve lacks a property, such as G2.
        MissingForCurve,
        /// The machine's cores or price are not known.
        MissingForMachine,
        /// The prover does not take this circuit, curve or runtime.
        Unsupported,
        /// A question, a log or a table is not well formed.
        Malformed,
        /// A record or another document breaks its format.
        Invalid,
        /// A record is of a later format than this release reads.
        LaterFormat,
        /// A submission is well formed, but not accepted.
        Rejected,
        /// A table does not name the unit of its times.
        NeedsUnit,
        /// A table's numbers can be read with either decimal mark.
        NeedsDecimalMark,
        /// Only the user can say what a table's columns hold.
        NeedsColumns,
        /// Only the user can say what a log measures.
        NeedsDetails,
        /// A file, a port or a route cannot be used.
        Unavailable,
        /// An input or a witness does not satisfy its circuit.
        Unsatisfied,
    }
}

impl Refusal {
    /// A refusal that points at nothing.
    pub fn new(kind: RefusalKind, message: String) -> Self {
        Self { kind, message, brief: None, subject: None, span: None, suggestion: None }
    }
}
