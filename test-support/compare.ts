// Asks a tab of Compare as a page would, with a link's fields in place of its controls.

/** The choices of a link, which also notes what each control offered and what it came to. */
export function choicesOf(fields = {}) {
  const [offered, chosen] = [new Map(), {}];
  return {
    offered,
    chosen,
    text: (name) => fields[name],
    choose(name, _label, choices, ...preferred) {
      const values = choices.map(([value]) => value);
      offered.set(name, values);
      chosen[name] = [fields[name], ...preferred, ...values].find((one) => values.includes(one));
      return chosen[name] ?? "";
    },
  };
}

export const viewFor = (tab, fields) => tab(choicesOf(fields))();

/** Every link that these controls can make, where each may offer other things for each value of those before it. */
export function* linksOf(tab, [name, ...rest], fields = {}) {
  if (!name) return yield fields;
  const choices = choicesOf(fields);
  tab(choices);
  const values = choices.offered.get(name) ?? [];
  for (const value of values.length > 0 ? values : [undefined])
    yield* linksOf(tab, rest, { ...fields, [name]: value });
}
