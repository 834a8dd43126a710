// The bits of security of each curve, with their sources.
import catalog from "../../../data/catalog/security.json" with { type: "json" };
import type { CurveSecurity } from "../base/types.ts";

export const securityOfCurve = (curve: string): CurveSecurity | undefined =>
  catalog.security.find((one) => one.curve === curve);
