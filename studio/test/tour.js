// A day's work on a copy of examples/cabs. StudioTourIT starts the server and runs this.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { inspect, launch, visit } from "./browser.js";

const { TARN_LINK, TARN_WORKSPACE, TARN_READER_PASSWORD } = process.env;
const root = TARN_LINK.split("#")[0];
const faults = [];
let browser, page;

const file = (path) => readFileSync(join(TARN_WORKSPACE, path), "utf8");
const button = (name) => page.getByRole("button", { name, exact: true });
const link = (name) => page.getByRole("link", { name, exact: true }).first();
const field = (name) => page.getByLabel(name, { exact: true });
const tab = (name) => page.getByRole("tab", { name, exact: true });
const box = (name) => page.locator(".box", { hasText: name });
const see = (text) => page.getByRole("main").getByText(text).first().waitFor();
const open = (path) => page.goto(root + path);
const look = (name) => inspect(page, name, faults);
const ended = (status) => page.locator(".bar .status", { hasText: status }).waitFor();

async function query(text) {
  await field("Query").fill(text);
  await page.keyboard.press("Control+Enter");
}

async function pin(opener, name) {
  await button(opener).click();
  await field("Name").fill(name);
  await field("Pin to the dashboard").check();
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

before(async () => {
  browser = await launch();
  page = await visit(browser, TARN_LINK, faults);
});
afterEach(() => assert.deepEqual(faults.splice(0), []));
after(() => browser.close());

test("edit a pipeline, run it, find why it failed, mend it and rerun", async () => {
  const original = file("pipeline/IngestLanding.json");
  await page.getByRole("treeitem", { name: "IngestLanding" }).click();
  await box("Copy fleet").click();
  await page.getByText("Inputs", { exact: true }).waitFor();
  const name = field("file").first();
  await name.fill("@toUpper(");
  await box("Copy fleet").getByLabel("Has a problem").waitFor();
  await look("expression");
  await button("Undo").click();
  await name.fill("garages.json");
  await button("Save and run").click();
  await ended("Failed");
  assert.equal(file("pipeline/IngestLanding.json"), original.replace("depots.json", "garages.json"));
  await link("Open the run").click();
  await page
    .getByRole("alert")
    .getByText(/garages\.json/)
    .waitFor();
  await look("run");
  const failedRun = page.url();
  await link("Edit").click();
  await name.fill("depots.json");
  await page.keyboard.press("Control+s");
  await see("pipeline/IngestLanding.json");
  assert.equal(file("pipeline/IngestLanding.json"), original);
  await page.goto(failedRun);
  await button("Rerun from failure").click();
  await ended("Succeeded");
  await see("kept");
  await open("develop?kind=pipeline&name=IngestTripFile");
  await box("Copy trips").waitFor();
  await button("Run").click();
  await field("file (string)").fill("trips_2025-03-02.csv");
  await page.keyboard.press("Enter");
  await ended("Succeeded");
});

test("add and connect activities by keyboard and by dragging, and commit", async () => {
  await page.keyboard.press("Control+k");
  await page.keyboard.type("loadware");
  await page.getByRole("option", { name: /LoadWarehouse/ }).waitFor();
  await page.keyboard.press("Enter");
  await field("Add an activity").selectOption("Wait");
  await field("Wait time in seconds").fill("0");
  await field("Connect from").selectOption("List days");
  const handle = (name, end) => page.locator(`.react-flow__handle.${end}[data-nodeid="${name}"]`);
  await handle("Stage fleet", "source").dragTo(handle("Wait1", "target"));
  await button("Save and run").click();
  await ended("Succeeded");
  const { dependsOn, typeProperties } = JSON.parse(
    file("pipeline/LoadWarehouse.json"),
  ).properties.activities.at(-1);
  assert.deepEqual(
    [dependsOn.map((each) => each.activity), typeProperties],
    [["List days", "Stage fleet"], { waitTimeInSeconds: 0 }],
  );
  await box("Sum up").getByText("Succeeded").waitFor({ state: "attached" });
  await box("Keep new days").click();
  await look("pipeline");
  await link("Git").click();
  await link("pipeline/LoadWarehouse.json").click();
  await see(/\+.*"Wait1"/);
  await field("Message").fill("Pause after staging");
  await look("git");
  await button("Commit").click();
  await see("Everything is committed.");
});

test("a file that changed on disk is not saved over", async () => {
  await open("develop?kind=pipeline&name=CleanTrips&node=Clean%20trips");
  await field("Trace level").fill("None");
  await tab("Code").click();
  await field("Code").getByText('"None"').waitFor();
  await look("code");
  const theirs = file("pipeline/CleanTrips.json").replace("Fine", "Coarse");
  writeFileSync(join(TARN_WORKSPACE, "pipeline/CleanTrips.json"), theirs);
  await button("Save").click();
  await see("has changed on disk");
  assert.equal(file("pipeline/CleanTrips.json"), theirs);
  assert.match(faults.pop(), /409/);
  await button("Reload from disk").click();
  await field("Code").getByText('"Coarse"').waitFor();
  await button("Run").click();
  await ended("Succeeded");
});

test("add a step to a data flow and preview it unsaved", async () => {
  await open("develop?kind=dataflow&name=df_clean_trips&node=Latest");
  await field("Add a step").selectOption("derive");
  await field("Arguments").fill("tip = fare * nothing");
  await box("derive1").getByLabel("Has a problem").waitFor();
  await field("Arguments").fill("greeting = 'hello ' + vehicle_id");
  await button("Preview").click();
  await page
    .getByRole("cell", { name: /^hello / })
    .first()
    .waitFor();
  await look("dataflow");
  await button("Delete the step").click();
  await button("Save").click();
  await see("dataflow/df_clean_trips.json");
  assert.doesNotMatch(file("dataflow/df_clean_trips.json"), /derive1/);
});

test("query, chart, pin, cancel and export", async () => {
  await open("sql?in=warehouse");
  await page.getByRole("treeitem", { name: "watermarks" }).waitFor();
  await query(
    "SELECT v.vehicle_id, v.depot, SUM(t.fare) AS fares\nFROM dw.trips t\nJOIN dw.vehicles v ON v.vehicle_key = t.vehicle_key\nGROUP BY v.vehicle_id, v.depot\nORDER BY fares DESC;",
  );
  await see("8 rows");
  await field("Show as").selectOption("column");
  await page.getByRole("img", { name: "column chart of fares" }).waitFor();
  await pin("Save", "Fares by vehicle");
  await look("sql");
  await field("Show as").selectOption("table");
  await query("BEGIN TRAN; DELETE dw.watermarks; SELECT 'locked' AS state; WAITFOR DELAY '01:00'");
  await page.getByRole("cell", { name: "locked" }).waitFor();
  await button("Cancel").click();
  await see("Cancelled.");
  await query("UPDATE dw.watermarks SET last_day = last_day");
  await see("1 row affected.");
  await query("SELECT '=1+1' AS [@a], -5 AS n, '<img src=x>' AS markup");
  await page.getByRole("cell", { name: "<img src=x>" }).waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), button("Export CSV").click()]);
  assert.equal(
    readFileSync(await download.path(), "utf8"),
    `\uFEFF"'@a","n","markup"\r\n"'=1+1",-5,"<img src=x>"\r\n`,
  );
  await query("SELECT value FROM GENERATE_SERIES(1, 100000)");
  await see(/^100,000 rows/);
  await page.getByRole("group", { name: "Results" }).evaluate((grid) => grid.scrollTo(0, 1e9));
  await page.getByRole("cell", { name: "100000" }).first().waitFor();
  await query("SELECT value, value % 7 AS rest FROM GENERATE_SERIES(1, 10001)");
  await see(/^10,001 rows/);
  await field("Show as").selectOption("line");
  await see("This charts only the first 10,000 rows.");
  await link("Logs").click();
  await query(
    "ADFActivityRun\n| where Status == 'Succeeded'\n| summarize runs = count() by ActivityType\n| render barchart",
  );
  await page.getByRole("img", { name: "bar chart of runs" }).waitFor();
  await look("logs");
});

test("watch a stream, pin its output, and upload a file", async () => {
  await link("Streams").click();
  await button("Start").click();
  await field("Output from").fill("2025-03-05");
  await page.keyboard.press("Enter");
  await ended("Running");
  await page.locator("[data-metric=outputEvents]", { hasText: /[1-9]/ }).waitFor();
  await box("surge").click();
  await look("streams");
  await link("Open cabslake/live/surge").click();
  await button("multiplier").waitFor();
  await pin("Pin", "Surge");
  await link("Dashboard").click();
  await button("multiplier").waitFor();
  await page.getByRole("img", { name: "column chart of fares" }).waitFor();
  await look("dashboard");
  await open("lake?path=cabslake/raw");
  await page.locator("input[type=file]").setInputFiles(join(TARN_WORKSPACE, "streams/live/test/trips.json"));
  await link("trips.json").waitFor();
  await look("lake");
});

test("the other pages show what happened", async () => {
  for (const [name, path, text] of [
    ["profile", "lake?path=cabslake/raw/trips&tab=profile", "distance_km"],
    ["history", "lake?path=cabslake/curated/clean_trips&tab=history", "Show rows"],
    ["lineage", "lineage?asset=table:warehouse/dw.trips&column=fare", "cabslake/landing/trips › fare"],
    ["notebook", "develop?kind=notebook&name=Tips", "<b>12.5</b>"],
    ["runs", "runs", "garages.json"],
    ["triggers", "triggers", "Nightly has not fired"],
    ["requests", "requests", "GENERATE_SERIES"],
    ["links", "links", "dw.vehicles"],
    ["alerts", "alerts", "failures"],
  ]) {
    await open(path);
    await see(text);
    await look(name);
  }
});

test("a Reader sees, and is offered no change", async () => {
  page = await visit(browser, `${root}develop?kind=pipeline&name=IngestLanding&node=Copy%20fleet`, faults);
  await field("Name").fill("rita");
  await field("Password or token").fill(TARN_READER_PASSWORD);
  await look("sign-in");
  await button("Sign in").click();
  await see("Editing needs the Contributor role.");
  const refused = async (...names) => {
    for (const name of names) assert.ok(await button(name).first().isDisabled(), name);
  };
  await refused("Save", "Run", "New", "Rename", "Delete the activity");
  await link("Runs").click();
  await link("IngestLanding").click();
  await refused("Rerun");
  for (const [place, name] of [
    ["Triggers", "Start"],
    ["Streams", "Stop"],
    ["Git", "Commit"],
  ]) {
    await link(place).click();
    await refused(name);
  }
  await link("Lake").click();
  await see("The lake needs the Contributor role");
});
