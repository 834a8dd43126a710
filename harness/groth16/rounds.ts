// Times the provers on one circuit, in rounds in which they take turns, and checks every proof.
import { pathToFileURL } from "node:url";
import { mean } from "d3-array";
import { groth16, zKey } from "snarkjs";
import { SetupError } from "../../scripts/tools/process.ts";
import type { CircuitFiles } from "../circuits/corpus.ts";
import { onCores } from "../timing/cores.ts";
import type { Times } from "../timing/figures.ts";
import { inRounds } from "../timing/rounds.ts";
import { type Entrant, TURNS, type Turn } from "./parts.ts";
import { RUNTIMES, type Running, type Runtime } from "./runtimes.ts";
import type { Setting } from "./timer.ts";

/** Each process proves at least once, and for this long, before the rounds. */
const WARM_UP_MS = 1000;
/** Unless their number is given, a circuit's rounds go on for this long, within these limits. */
const ROUNDS = { ms: 20_000, least: 3, most: 15 };

export interface Plan {
  runtimes: Runtime[];
  turns: Turn[];
  code: Map<Setting["prover"], string>;
  rounds?: number;
}

interface Player extends Running {
  name: string;
  first?: number;
}

/** A turn in one runtime. */
interface Slot {
  players: Player[];
}

const nameOf = ({ prover, cores, runtime }: Entrant, otherwise: Runtime) =>
  `${prover} in ${runtime ?? otherwise} on core ${cores.join(" and ")}`;

const slotName = (turn: Turn, runtime: Runtime) =>
  TURNS[turn].map((entrant) => nameOf(entrant, runtime)).join();

/** Fills `players` as it goes, so that the caller can stop them even if a later one fails to start. */
async function start(plan: Plan, files: CircuitFiles, players: Map<string, Player>) {
  const [zkey, wtns] = [pathToFileURL(files.zkey).href, pathToFileURL(files.wtns).href];
  const slots = new Map<string, Slot>();
  for (const runtime of plan.runtimes)
    for (const turn of plan.turns) {
      const slot: Slot = { players: [] };
      for (const entrant of TURNS[turn] as Entrant[]) {
        const { prover, cores } = entrant;
        const name = nameOf(entrant, runtime);
        const code = plan.code.get(prover) as string;
        const launch = () =>
          RUNTIMES[entrant.runtime ?? runtime]({ prover, threads: cores.length, code, zkey, wtns });
        const player = players.get(name) ?? { name, ...(await onCores(cores, launch)) };
        players.set(name, player);
        slot.players.push(player);
      }
      slots.set(slotName(turn, runtime), slot);
    }
  return slots;
}

/** The mean time of the players, which prove at once. Their proofs are checked when all have ended. */
async function play(players: Player[], verifyingKey: object): Promise<number> {
  const samples = await Promise.all(players.map((player) => player.sample()));
  for (const [index, { proved }] of samples.entries())
    if (!(await groth16.verify(verifyingKey, proved.publicSignals, proved.proof)))
      throw new SetupError(`snarkjs refused a proof by ${players[index]?.name}.`);
  return mean(samples, ({ ms }) => ms) as number;
}

export async function measure(
  plan: Plan,
  files: CircuitFiles,
): Promise<{ rounds: number; timesIn(runtime: Runtime): Times<Turn> }> {
  const verifyingKey = await zKey.exportVerificationKey(files.zkey);
  const players = new Map<string, Player>();
  try {
    const slots = await start(plan, files, players);
    for (const player of players.values()) {
      player.first = await play([player], verifyingKey);
      for (let ms = player.first; ms < WARM_UP_MS; ) ms += await play([player], verifyingKey);
    }
    const limits = plan.rounds ? { ms: 0, least: plan.rounds, most: plan.rounds } : ROUNDS;
    const playSlot = (slot: Slot) => play(slot.players, verifyingKey);
    const { rounds, medianOf } = await inRounds([...slots.values()], playSlot, limits);
    return {
      rounds,
      timesIn: (runtime) => (turn) => {
        const slot = slots.get(slotName(turn, runtime)) as Slot;
        return { first: slot.players[0]?.first as number, warm: medianOf(slot) };
      },
    };
  } finally {
    for (const player of players.values()) await player.stop();
  }
}
