package dev.tarn.bench.growth;

import java.util.concurrent.atomic.AtomicInteger;

/** Keeps many secrets and principals, and reads the audit log that this leaves. */
final class AccessJobs {
  private static final String VERSION = "?api-version=7.4";

  private AccessJobs() {}

  static void measure(Growth growth, Client client) throws Exception {
    AtomicInteger made = new AtomicInteger();
    growth.compare(
        50,
        "secrets and principals",
        round -> {
          while (made.get() < round.size) {
            int number = made.incrementAndGet();
            client.api(
                "PUT", "/secrets/s" + number + VERSION, "{\"value\":\"hush-" + number + "\"}");
            client.tarn("access", "add", "service", "p" + number, "--role", "reader");
          }
          round.linear("secret list", () -> client.tarn("secret", "list").has("s" + round.size));
          round.flat("secret set", () -> client.tarn("secret", "set", "s2", "hush-again"));
          round.flat(
              "Key Vault's Get Secret",
              () -> client.api("GET", "/secrets/s1" + VERSION, "").has("hush-1"));
          round.flat(
              "The first page of Key Vault's secrets",
              () -> client.api("GET", "/secrets" + VERSION, "").has("nextLink"));
          round.linear("access list", () -> client.tarn("access", "list").has("p" + round.size));
          round.flat("access token", () -> client.tarn("access", "token", "p1"));
          round.linear("audit", () -> client.tarn("audit", "--limit", "10000").has("p1"));
        });
  }
}
