package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.concurrent.Callable;

/** Which numbered writes were acknowledged, and which were sent and so may have been kept. */
final class SoakLedger {
  private final BitSet sent = new BitSet();
  private final BitSet acknowledged = new BitSet();

  interface Write {
    void run() throws Exception;
  }

  void send(int number, Write write) throws Exception {
    synchronized (this) {
      sent.set(number);
    }
    write.run();
    synchronized (this) {
      acknowledged.set(number);
    }
  }

  synchronized int count() {
    return acknowledged.cardinality();
  }

  /**
   * What was acknowledged is there now, nothing is there twice, and nothing else that was not sent.
   */
  void verify(String what, Callable<List<Integer>> stored) throws Exception {
    assertThat(missing(what, promised(), stored).stream()).as("lost " + what).isEmpty();
  }

  /** The same for what arrives a while after its cause was acknowledged. */
  void verifySoon(String what, Callable<List<Integer>> stored) throws Exception {
    BitSet promised = promised();
    SoakClient.await(
        () -> assertThat(missing(what, promised, stored).stream()).as("lost " + what).isEmpty());
  }

  private synchronized BitSet promised() {
    return (BitSet) acknowledged.clone();
  }

  private BitSet missing(String what, BitSet promised, Callable<List<Integer>> stored)
      throws Exception {
    List<Integer> numbers = stored.call();
    BitSet found = new BitSet();
    synchronized (this) {
      for (int number : numbers) {
        if (found.get(number) || !sent.get(number)) {
          throw new IllegalStateException(what + ": " + number + " is repeated, or was not sent");
        }
        found.set(number);
      }
    }
    BitSet missing = (BitSet) promised.clone();
    missing.andNot(found);
    return missing;
  }
}
