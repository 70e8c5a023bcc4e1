package dev.tarn.cli;

import dev.tarn.core.access.AccessToken;
import dev.tarn.core.access.Actor;
import dev.tarn.core.access.Authenticator;
import dev.tarn.core.access.Role;
import dev.tarn.core.access.SignInRefused;
import dev.tarn.core.audit.AuditEvent.Action;
import dev.tarn.core.audit.AuditEvent.Origin;
import dev.tarn.core.audit.AuditEvent.Outcome;
import dev.tarn.core.error.TarnException;
import dev.tarn.server.ServerFolder;
import dev.tarn.server.Token;
import java.util.Optional;
import java.util.Set;

/** Holds a command that is given a principal's token to that principal's role. */
record CommandGuard(Wiring wiring) {
  static final String TOKEN_VARIABLE = "TARN_TOKEN";

  private static final Set<String> FOR_OWNERS =
      Set.of(
          "access",
          "storage",
          "audit",
          "backup",
          "restore",
          "connect",
          "install",
          "serve",
          "secret delete");
  private static final Set<String> FOR_READERS =
      Set.of(
          "check",
          "kql",
          "runs list",
          "runs show",
          "triggers list",
          "triggers runs",
          "triggers next",
          "secret list",
          "hub list",
          "link status",
          "container list",
          "pool list",
          "pool points");

  static Origin origin(String principal) {
    return new Origin(principal, "local", "tarn");
  }

  /** {@code command} is its words, such as {@code runs list}, with no arguments. */
  Actor admit(String token, String command) {
    Actor actor = signIn(token, command);
    require(actor, roleNeeded(command), command);
    record(actor.name(), command, Outcome.SUCCEEDED, "");
    return actor;
  }

  void require(Actor actor, Role needed, String command) {
    Optional<String> refusal = actor.lack(needed);
    if (refusal.isPresent()) {
      record(actor.name(), command, Outcome.REFUSED, refusal.get());
      throw TarnException.failed(refusal.get());
    }
  }

  Authenticator authenticator() {
    String ownerToken =
        Token.stored(new ServerFolder(wiring.home()))
            .map(Token::text)
            .orElseGet(AccessToken::newText);
    return new Authenticator(wiring.principals(), ownerToken);
  }

  private Actor signIn(String token, String command) {
    try {
      return authenticator().withToken(token).actor();
    } catch (SignInRefused refused) {
      record("", command, Outcome.REFUSED, refused.reason().text());
      throw TarnException.failed(TOKEN_VARIABLE + " was not accepted. " + refused.reason().text());
    }
  }

  private static Role roleNeeded(String command) {
    if (FOR_OWNERS.contains(command) || FOR_OWNERS.contains(command.replaceFirst(" .*", ""))) {
      return Role.OWNER;
    }
    if (command.equals("sql")) {
      return Role.NONE;
    }
    return FOR_READERS.contains(command) ? Role.READER : Role.CONTRIBUTOR;
  }

  private void record(String principal, String command, Outcome outcome, String reason) {
    wiring
        .audit()
        .record(origin(principal), Action.COMMAND, outcome, "", "tarn " + command, reason);
  }
}
