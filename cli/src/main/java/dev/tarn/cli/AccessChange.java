package dev.tarn.cli;

import dev.tarn.core.access.Actor;
import dev.tarn.core.audit.AuditEvent.Action;
import dev.tarn.core.audit.AuditEvent.Outcome;
import dev.tarn.core.audit.AuditLog;
import java.util.function.Function;

/** A change to who may do what. None is begun unless the audit log can take it. */
final class AccessChange {
  private final AuditLog audit;
  private final Actor actor;

  private AccessChange(AuditLog audit, Actor actor) {
    this.audit = audit;
    this.actor = actor;
  }

  static AccessChange begin(Wiring wiring, Actor actor) {
    wiring.audit().requireWritable(Action.ACCESS);
    return new AccessChange(wiring.audit(), actor);
  }

  /** Makes, records and prints a command's one change. {@code work} says what it did. */
  static void make(Subcommand command, Function<Wiring, String> work) {
    try (Wiring wiring = command.open()) {
      AccessChange change = begin(wiring, command.actor());
      String done = work.apply(wiring);
      change.record(done);
      command.out().println(done);
    }
  }

  void record(String done) {
    audit.record(CommandGuard.origin(actor.name()), Action.ACCESS, Outcome.SUCCEEDED, "", done, "");
  }
}
