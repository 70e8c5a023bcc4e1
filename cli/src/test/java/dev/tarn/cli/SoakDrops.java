package dev.tarn.cli;

import com.azure.core.util.BinaryData;

/** Uploads CSV files, each of which must fire one run that copies its row to a table. */
final class SoakDrops extends SoakClient {
  private final SoakHistory history;

  SoakDrops(SoakServer server) {
    super(server, 2_000);
    history = new SoakHistory(server, "Land");
  }

  @Override
  void step(int number) throws Exception {
    ledger.send(
        number,
        () ->
            server
                .blobs
                .getBlobContainerClient("data")
                .getBlobClient("drops/" + number + ".csv")
                .upload(BinaryData.fromString("n,note\n" + number + ",dropped\n"), true));
  }

  @Override
  void check() throws Exception {
    ledger.verifySoon(
        "firings",
        () -> history.ended().stream().map(it -> Integer.valueOf(it.replace(".csv", ""))).toList());
    ledger.verifySoon(
        "landed rows",
        () -> {
          history.ended();
          return server.numbers("SELECT n FROM landed");
        });
  }

  @Override
  public String toString() {
    return super.toString() + "; " + history;
  }
}
