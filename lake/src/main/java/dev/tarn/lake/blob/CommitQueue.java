package dev.tarn.lake.blob;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;

/** Lets changes that arrive during one commit share the next, and so one wait for the disk. */
final class CommitQueue {
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition turnEnded = lock.newCondition();
  private final List<PendingChange<?>> waiting = new ArrayList<>();
  private boolean committing;

  /**
   * Returns once some thread has dealt with the change.
   *
   * @param commit is given those that wait, and adds to the second list each that it takes up
   */
  void await(
      PendingChange<?> own, BiConsumer<List<PendingChange<?>>, List<PendingChange<?>>> commit) {
    List<PendingChange<?>> offered = new ArrayList<>(List.of(own));
    lock.lock();
    try {
      waiting.add(own);
      while (committing && waiting.contains(own)) {
        turnEnded.awaitUninterruptibly();
      }
      if (!waiting.remove(own)) {
        return;
      }
      committing = true;
      offered.addAll(waiting);
    } finally {
      lock.unlock();
    }
    List<PendingChange<?>> taken = new ArrayList<>();
    try {
      commit.accept(offered, taken);
    } finally {
      endTurn(taken);
    }
  }

  private void endTurn(List<PendingChange<?>> taken) {
    lock.lock();
    try {
      waiting.removeAll(taken);
      committing = false;
      turnEnded.signalAll();
    } finally {
      lock.unlock();
    }
  }
}
