import assert from "node:assert/strict";
import { test } from "node:test";
import { toCsv } from "../../www/instruments/chart/csv.js";

test("numbers stay numbers, with every digit, and a gap is an empty cell", () => {
  assert.equal(toCsv([[-1.5, 0.1 + 0.2, Number.NaN, undefined, 1e-30]]), "\ufeff-1.5,0.30000000000000004,,,1e-30\r\n");
});

test("text that a spreadsheet would run is made inert, and other text is only quoted", () => {
  for (const name of ["=1+1", "+1", "-1", "@A1", " =1", "\u200b=1", "＝1"]) {
    assert.equal(toCsv([[name]]), `\ufeff"'${name}"\r\n`);
  }
  assert.equal(toCsv([["a;=1", "a\n-1"]]), `\ufeff"a;'=1","a\n'-1"\r\n`);
  assert.equal(toCsv([['the "big", x-ray 공']]), '\ufeff"the ""big"", x-ray 공"\r\n');
});
