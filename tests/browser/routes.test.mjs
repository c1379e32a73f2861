import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { importSource } from "./support/source.mjs";

const { href, parseRoute } = await importSource("state/route.ts");

describe("an address", () => {
  for (const item of ["12", "12+1", "12_[4-9%2]", "a/b?c#d"]) {
    it(`keeps the id ${item} and an offset's plus sign`, () => {
      const route = {
        page: "jobs",
        item,
        params: { submit: "2023-10-27T10:00:00+02:00", name: "a&b =%" },
      };
      assert.deepEqual(parseRoute(href(route)), route);
    });
  }

  it("leaves out what is not set", () => {
    assert.equal(href({ page: "jobs", params: { user: undefined, state: "" } }), "#/jobs");
    assert.deepEqual(parseRoute("#/jobs?state=").params, {});
  });

  it("is read even when it is empty or cut short", () => {
    assert.equal(parseRoute("").page, "");
    assert.equal(parseRoute("#/jobs/12%").item, "12%");
  });
});
