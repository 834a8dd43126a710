import { expect, test } from "vitest";
import { estimatorOf, record, series } from "../../test-support/fixtures.ts";
import { screenDisturbed } from "./disturbed.ts";

const SAMPLES = Array(10).fill(20);

const timed = (operation, disturbed) =>
  series(operation, 0, { points: [{ size: 1, time: 20, samples: SAMPLES, disturbed }] });
const measured = (machine, all, more = {}) =>
  record(machine, all, { source: { kind: "measured", title: "a test" }, ...more });
const screened = (...records) =>
  screenDisturbed(new Map(records.map((one) => [one.machine.id, one])));
const machinesIn = ({ records }) => records.map(({ machine }) => machine.id);

test("a record is left out from half of its samples disturbed, and is listed", () => {
  const result = screened(
    measured("under", [timed("mul_ff", 4)]),
    measured("half", [timed("mul_ff", 5)]),
  );
  expect(machinesIn(result)).toEqual(["under"]);
  expect(result.disturbed).toEqual([{ file: "half", share: 0.5, isKept: false }]);
});

test("a prover's record goes by its proofs alone", () => {
  const proved = (machine, disturbed) => {
    const phases = [
      { name: "prove", samples: SAMPLES, disturbed },
      { name: "verify", samples: SAMPLES },
    ];
    return measured(machine, [], { provers: [{ prover: "p", circuit: "mimc", phases }] });
  };
  expect(machinesIn(screened(proved("quiet", 0), proved("busy", 6)))).toEqual(["quiet"]);
});

test("the only measurement of an operation stays, and each estimate from it says why it is doubtful", async () => {
  const result = screened(
    measured("quiet", [timed("mul_ff", 0)]),
    measured("busy", [timed("mul_ff", 2), timed("invert", 9)]),
  );
  expect(result.disturbed).toMatchObject([{ file: "busy", isKept: true }]);
  const warningsOf = async (formula) =>
    (await estimatorOf(...result.records).estimate({ formula, machine: "busy" })).warnings.join();
  expect(await warningsOf("invert")).toContain("disturbed the machine");
  expect(await warningsOf("mul_ff")).not.toContain("disturbed the machine");
});

test("a visitor's record cannot take the place of one of ours", () => {
  const submitted = measured("visitor", [timed("mul_ff", 0)], { source: { kind: "submitted" } });
  expect(machinesIn(screened(submitted, measured("busy", [timed("mul_ff", 9)])))).toContain("busy");
});
