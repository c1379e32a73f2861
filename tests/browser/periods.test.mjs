import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { importSource } from "./support/source.mjs";

const { adjacentPeriod, readPeriod, siteCalendar } = await importSource("time/period.ts");
const { buckets, defaultStep, usefulSteps } = await importSource("time/steps.ts");

const calendar = { first: "2021-03-05", last: "2024-03-15", today: "2024-03-15" };
const days = ({ from, to }) => `${from} ${to}`;

describe("the period of an address", () => {
  const lastThirty = "2024-02-15 2024-03-15";
  for (const [params, expected] of [
    [{}, lastThirty],
    [{ period: "7d" }, "2024-03-09 2024-03-15"],
    [{ period: "12m" }, "2023-04-01 2024-03-15"],
    [{ period: "all" }, "2021-03-05 2024-03-15"],
    [{ period: "2023" }, "2023-01-01 2023-12-31"],
    [{ period: "2023-H2" }, "2023-07-01 2023-12-31"],
    [{ period: "2023-Q2" }, "2023-04-01 2023-06-30"],
    [{ period: "2024-02" }, "2024-02-01 2024-02-29"],
    [{ period: "2024" }, "2024-01-01 2024-03-15"],
    [{ from: "2023-10-27", to: "2023-10-27" }, "2023-10-27 2023-10-27"],
    [{ period: "2023-13" }, lastThirty],
    [{ period: "0001" }, lastThirty],
    [{ period: "constructor" }, lastThirty],
    [{ from: "2023-02-30", to: "2023-03-05" }, lastThirty],
    [{ from: "2023-03-05", to: "2023-03-04" }, lastThirty],
  ]) {
    it(`${JSON.stringify(params)} covers ${expected}`, () => {
      assert.equal(days(readPeriod(params, calendar)), expected);
    });
  }

  it("ends where old data ends, but never after today", () => {
    const ending = (last_day) =>
      siteCalendar({ site: { today: "2024-03-15" }, data: { first_day: "2016-12-22", last_day } });
    assert.equal(days(readPeriod({}, ending("2017-01-01"))), "2016-12-03 2017-01-01");
    assert.equal(days(readPeriod({}, ending("2024-03-16"))), lastThirty);
  });
});

describe("the period before or after", () => {
  for (const [params, direction, expected] of [
    [{ period: "2024-01" }, -1, "2023-12-01 2023-12-31"],
    [{ period: "2023-Q4" }, 1, "2024-01-01 2024-03-15"],
    [{ period: "7d" }, -1, "2024-03-02 2024-03-08"],
    [{ period: "7d" }, 1, undefined],
    [{ period: "2021" }, -1, undefined],
    [{ period: "all" }, -1, undefined],
  ]) {
    it(`${direction} from ${params.period} is ${expected ?? "outside the data"}`, () => {
      const next = adjacentPeriod(readPeriod(params, calendar), direction, calendar);
      assert.equal(next && days(readPeriod(next, calendar)), expected);
    });
  }
});

describe("the steps of a chart", () => {
  it("name weeks as ISO does across a new year, and are cut to the period", () => {
    assert.deepEqual(buckets({ from: "2020-12-30", to: "2021-01-05" }, "week"), [
      { key: "2020-W53", from: "2020-12-30", to: "2021-01-03" },
      { key: "2021-W01", from: "2021-01-04", to: "2021-01-05" },
    ]);
    assert.equal(buckets({ from: "2024-12-30", to: "2024-12-30" }, "week")[0].key, "2025-W01");
  });

  it("skip no month when the period starts on the 31st", () => {
    const keys = buckets({ from: "2024-01-31", to: "2024-03-01" }, "month").map(({ key }) => key);
    assert.deepEqual(keys, ["2024-01", "2024-02", "2024-03"]);
  });

  it("suit the length of the period", () => {
    assert.equal(defaultStep(readPeriod({ period: "2023-Q3" }, calendar)), "day");
    assert.equal(defaultStep(readPeriod({ period: "2023" }, calendar)), "month");
    assert.deepEqual(usefulSteps(readPeriod({ period: "7d" }, calendar)), ["day"]);
    assert.deepEqual(usefulSteps(readPeriod({ period: "all" }, calendar)), [
      "week",
      "month",
      "year",
    ]);
  });
});
