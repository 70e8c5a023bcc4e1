package dev.tarn.pipelines.scaffold;

/** Which way samples lean where a pipeline asks whether something is so. */
enum Bias {
  /** Flags are true, and Lookups find rows. */
  PRESENT,
  /** Flags are false, no page has a next one, and Lookups whose columns nobody reads find none. */
  ABSENT
}
