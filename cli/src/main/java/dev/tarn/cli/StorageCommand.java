package dev.tarn.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.access.Principal;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.access.DataRole;
import dev.tarn.lake.access.DataRoles.Assignment;
import dev.tarn.lake.access.LakeAccess;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "storage", description = "Keeps storage accounts' keys, data roles and ACLs.")
final class StorageCommand extends Subcommand {
  private static final String JSON = "Prints JSON.";
  private static final String SCOPE = "ACCOUNT[/RESOURCE]";
  private static final String EVERYWHERE = "A container, queue or table. Default: every account.";

  @Command(description = "Prints an account's two keys, making them if it has none.")
  void keys(
      @Parameters(paramLabel = "ACCOUNT") String account,
      @Option(names = "--json", description = JSON) boolean json) {
    try (Wiring wiring = open()) {
      List<String> keys =
          wiring.stores().accountKeys().of(StorageName.parse(account).accountAlone());
      if (json) {
        out().println(Json.pretty(Json.object().put("key1", keys.get(0)).put("key2", keys.get(1))));
      } else {
        out().println("key1  " + keys.get(0));
        out().println("key2  " + keys.get(1));
      }
    }
  }

  @Command(description = "Replaces one key, which ends the signatures that were made with it.")
  void rotate(
      @Parameters(paramLabel = "ACCOUNT") String account,
      @Parameters(paramLabel = "key1|key2") String key) {
    int number = SasOptions.keyNumber(key);
    AccessChange.make(
        this,
        wiring -> {
          wiring.stores().accountKeys().rotate(StorageName.parse(account).accountAlone(), number);
          return "Replaced key%d of the account %s.".formatted(number, account);
        });
  }

  @Command(description = "Prints a shared access signature for an account or a part of it.")
  void sas(
      @Parameters(paramLabel = "ACCOUNT[/RESOURCE[/PATH]]") String target,
      @Mixin SasOptions options) {
    try (Wiring wiring = open()) {
      AccessChange change = AccessChange.begin(wiring, actor());
      String signature = options.sign(StorageName.parse(target), wiring);
      change.record("Made a shared access signature for " + target + ".");
      out().println(signature);
    }
  }

  @Command(description = "Gives a principal a data role, such as blob-reader.")
  void grant(
      @Parameters(paramLabel = "NAME") String name,
      @Parameters(paramLabel = "ROLE") String role,
      @Parameters(paramLabel = SCOPE, arity = "0..1", description = EVERYWHERE)
          Optional<String> scope) {
    AccessChange.make(
        this,
        wiring -> {
          Assignment assignment = assignment(wiring, name, role, scope);
          wiring.lake().access().roles().add(assignment);
          return "'%s' is a %s in %s."
              .formatted(name, assignment.role().title(), where(assignment));
        });
  }

  @Command(description = "Takes a data role away.")
  void revoke(
      @Parameters(paramLabel = "NAME") String name,
      @Parameters(paramLabel = "ROLE") String role,
      @Parameters(paramLabel = SCOPE, arity = "0..1", description = EVERYWHERE)
          Optional<String> scope) {
    AccessChange.make(
        this,
        wiring -> {
          Assignment assignment = assignment(wiring, name, role, scope);
          String what = assignment.role().title() + " in " + where(assignment);
          if (!wiring.lake().access().roles().remove(assignment)) {
            throw TarnException.failed("'%s' was not given %s.".formatted(name, what))
                .withRemedy("`tarn storage roles` shows who was given what, and where.");
          }
          return "Took %s from '%s'.".formatted(what, name);
        });
  }

  @Command(description = "Lists who has which data role.")
  void roles(@Option(names = "--json", description = JSON) boolean json) {
    try (Wiring wiring = open()) {
      LakeAccess access = wiring.lake().access();
      ObjectNode report = Json.object();
      ArrayNode rows = report.putArray("assignments");
      for (Assignment it : access.roles().all()) {
        Optional<String> name = access.directory().find(it.principal()).map(Principal::name);
        if (name.isPresent() && json) {
          rows.addObject()
              .put("principal", name.get())
              .put("role", it.role().title())
              .put("account", it.account())
              .put("resource", it.resource());
        } else if (name.isPresent()) {
          out().println("%-24s %-17s %s".formatted(name.get(), it.role().word(), where(it)));
        }
      }
      if (json) {
        out().println(Json.pretty(report));
      }
    }
  }

  @Command(description = "Shows or changes the owner, permissions and ACL of a file or folder.")
  void acl(@Parameters(paramLabel = "PATH") String path, @Mixin AclOptions options) {
    try (Wiring wiring = open()) {
      LakeAccess access = wiring.lake().access();
      AclOptions.Target target = options.on(access, path, wiring.lake());
      if (options.changeAnything()) {
        AccessChange change = AccessChange.begin(wiring, actor());
        String done = target.change();
        change.record(done);
        invocation().tell(done);
      }
      target.describe().forEach(out()::println);
    }
  }

  private static Assignment assignment(
      Wiring wiring, String name, String role, Optional<String> scope) {
    Optional<StorageName> place = scope.map(StorageName::parse);
    if (place.filter(it -> !it.path().isEmpty()).isPresent()) {
      throw TarnException.configuration("A role cannot be narrower than a container.")
          .withRemedy("Use `tarn storage acl` for a folder or a file.");
    }
    return new Assignment(
        wiring.principals().directory().require(name).id(),
        DataRole.named(role),
        place.map(StorageName::account).orElse(""),
        place.map(StorageName::resource).orElse(""));
  }

  private static String where(Assignment it) {
    return it.account().isEmpty()
        ? "every account"
        : it.account() + (it.resource().isEmpty() ? "" : "/" + it.resource());
  }
}
