package dev.tarn.cli;

import dev.tarn.core.access.AccessToken;
import dev.tarn.core.access.Directory;
import dev.tarn.core.access.PasswordFault;
import dev.tarn.core.access.PasswordHash;
import dev.tarn.core.access.Principal;
import dev.tarn.core.access.Principal.Kind;
import dev.tarn.core.access.Principals;
import dev.tarn.core.access.Role;
import dev.tarn.core.audit.AuditEvent;
import dev.tarn.core.error.TarnException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "access", description = "Keeps the users, groups, service principals and tokens.")
final class AccessCommand extends Subcommand {
  private static final String ROLES = "owner|contributor|reader|none";
  private static final String JSON = "Prints JSON.";

  @Command(description = "Adds a principal.")
  void add(
      @Parameters(paramLabel = "user|group|service") Kind kind,
      @Parameters(paramLabel = "NAME") String name,
      @Option(
              names = "--role",
              paramLabel = ROLES,
              defaultValue = "none",
              description = "Default: none.")
          Role role,
      @Option(names = "--password", description = "Asks for a password, or reads standard input.")
          boolean withPassword) {
    change(
        principals -> {
          principals.add(
              name, kind, role, withPassword ? Optional.of(ask(name)) : Optional.empty());
          return "Added the %s '%s' (%s).".formatted(AuditEvent.word(kind), name, role.title());
        });
  }

  @Command(description = "Lists the principals.")
  void list(@Option(names = "--json", description = JSON) boolean json) {
    try (Wiring wiring = open()) {
      new AccessReport(wiring.principals().directory(), json).principals().forEach(out()::println);
    }
  }

  @Command(description = "Deletes a principal, with its tokens.")
  void remove(@Parameters(paramLabel = "NAME") String name) {
    change(name, "Removed '" + name + "'.", Principals::remove);
  }

  @Command(description = "Sets a principal's role.")
  void role(
      @Parameters(paramLabel = "NAME") String name, @Parameters(paramLabel = ROLES) Role role) {
    change(
        name,
        "Set the role of '%s' (%s).".formatted(name, role.title()),
        (all, one) -> all.update(one, it -> it.withRole(role)));
  }

  @Command(description = "Sets a user's password. Asks for it, or reads standard input.")
  void password(@Parameters(paramLabel = "NAME") String name) {
    change(
        name,
        "Set the password of '" + name + "'.",
        (all, one) -> {
          PasswordHash hash = ask(name);
          all.update(one, it -> it.withPassword(hash));
        });
  }

  @Command(description = "Stops a principal from signing in, or a group from giving anything.")
  void disable(@Parameters(paramLabel = "NAME") String name) {
    change(
        name,
        "Disabled '" + name + "'.",
        (all, one) -> all.update(one, it -> it.withEnabled(false)));
  }

  @Command(description = "Undoes disable.")
  void enable(@Parameters(paramLabel = "NAME") String name) {
    change(
        name, "Enabled '" + name + "'.", (all, one) -> all.update(one, it -> it.withEnabled(true)));
  }

  @Command(description = "Puts a principal in a group.")
  void join(
      @Parameters(paramLabel = "NAME") String name,
      @Parameters(paramLabel = "GROUP") String group) {
    change(
        name,
        "'%s' is in '%s'.".formatted(name, group),
        (all, one) -> all.setMember(all.directory().require(group), one, true));
  }

  @Command(description = "Takes a principal out of a group.")
  void leave(
      @Parameters(paramLabel = "NAME") String name,
      @Parameters(paramLabel = "GROUP") String group) {
    change(
        name,
        "'%s' is not in '%s'.".formatted(name, group),
        (all, one) -> all.setMember(all.directory().require(group), one, false));
  }

  @Command(description = "Prints a new token for a principal. It cannot be shown again.")
  void token(
      @Parameters(paramLabel = "NAME") String name,
      @Option(
              names = "--expires",
              paramLabel = "TIME",
              defaultValue = "30d",
              description = "How long it lasts, such as 90s, 15m, 8h or 30d (the default).")
          String life,
      @Option(
              names = "--label",
              paramLabel = "TEXT",
              defaultValue = "",
              description = "What it is for.")
          String label) {
    try (Wiring wiring = open()) {
      AccessChange change = AccessChange.begin(wiring, actor());
      Principals principals = wiring.principals();
      Principals.Issued issued =
          principals.issueToken(principals.directory().require(name), duration(life), label);
      AccessToken token = issued.token();
      String done =
          "Made token %s for '%s', until %s.".formatted(token.id(), name, token.expires());
      change.record(done);
      invocation().tell(done);
      out().println(issued.text());
    }
  }

  @Command(description = "Lists the tokens, never their text.")
  void tokens(@Option(names = "--json", description = JSON) boolean json) {
    try (Wiring wiring = open()) {
      new AccessReport(wiring.principals().directory(), json).tokens().forEach(out()::println);
    }
  }

  @Command(description = "Ends a token.")
  void revoke(@Parameters(paramLabel = "ID") String id) {
    change(
        principals -> {
          principals.revoke(tokenWithId(principals.directory(), id));
          return "Revoked token " + id + ".";
        });
  }

  private static AccessToken tokenWithId(Directory directory, String id) {
    // What was typed is not repeated, since it may be the token itself.
    return directory.tokens().stream()
        .filter(token -> token.id().equalsIgnoreCase(id))
        .findFirst()
        .orElseThrow(
            () ->
                TarnException.configuration("No token has that id.")
                    .withRemedy("`tarn access tokens` shows the ids."));
  }

  static Duration duration(String text) {
    if (!text.matches("(?i)\\d{1,9}[smhd]")) {
      throw TarnException.configuration("--expires cannot read '" + text + "'.")
          .withRemedy("Write it as 90s, 15m, 8h or 30d.");
    }
    return Duration.parse((text.matches("(?i).*d") ? "P" : "PT") + text);
  }

  private PasswordHash ask(String name) {
    String password = new SecretInput(invocation()).ask("Password of '" + name + "': ");
    Optional<PasswordFault> fault = PasswordFault.in(password, name);
    if (fault.isPresent()) {
      throw TarnException.configuration(fault.get().rule());
    }
    return PasswordHash.of(password);
  }

  private void change(String name, String done, BiConsumer<Principals, Principal> work) {
    change(
        principals -> {
          work.accept(principals, principals.directory().require(name));
          return done;
        });
  }

  /** {@code work} says what it did. */
  private void change(Function<Principals, String> work) {
    AccessChange.make(this, wiring -> work.apply(wiring.principals()));
  }
}
