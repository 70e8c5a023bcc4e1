package dev.tarn.sql.system;

import static dev.tarn.sql.system.MetadataFunctions.function;

import dev.tarn.sql.bind.BindContext;
import dev.tarn.sql.bind.Principal;
import dev.tarn.sql.catalog.DatabasePrincipal;
import dev.tarn.sql.catalog.Names;
import dev.tarn.sql.catalog.Permission;
import dev.tarn.sql.catalog.Securable;
import dev.tarn.sql.catalog.SecurityIndex;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.function.ScalarDefinition;
import dev.tarn.sql.parser.SqlParser;
import dev.tarn.sql.security.Applicability;
import dev.tarn.sql.security.Rights;
import dev.tarn.sql.syntax.ObjectName;
import dev.tarn.sql.system.MetadataFunctions.Call;
import dev.tarn.sql.type.BoundCalls;
import dev.tarn.sql.type.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The built-in functions that tell who the user is, and what it may do. */
final class SecurityFunctions {
  private static final SqlType NAME = SqlType.nvarchar(776);
  private static final SqlType ID = SqlType.INT;

  private SecurityFunctions() {}

  static Stream<ScalarDefinition> all() {
    return Stream.of(
        function(
            "USER_NAME",
            SqlType.SYSNAME,
            1,
            List.of(ID),
            call -> security(call).findPrincipal((int) call.id(0)).map(DatabasePrincipal::name)),
        function("USER_ID", ID, 0, List.of(NAME), SecurityFunctions::principalId),
        function("DATABASE_PRINCIPAL_ID", ID, 0, List.of(NAME), SecurityFunctions::principalId),
        function(
            "SUSER_ID",
            ID,
            0,
            List.of(NAME),
            call ->
                loginNames(call.context())
                    .filter(
                        login ->
                            Names.same(
                                login.getValue(),
                                call.has(0) ? call.text(0) : call.context().principal().login()))
                    .findFirst()
                    .map(Map.Entry::getKey)),
        function(
            "SUSER_NAME",
            SqlType.SYSNAME,
            1,
            List.of(ID),
            call ->
                loginNames(call.context())
                    .filter(login -> login.getKey() == call.id(0))
                    .findFirst()
                    .map(Map.Entry::getValue)),
        function("IS_MEMBER", ID, 1, List.of(NAME), SecurityFunctions::isMember),
        function("IS_ROLEMEMBER", ID, 1, List.of(NAME, NAME), SecurityFunctions::isRoleMember),
        function(
            "IS_SRVROLEMEMBER",
            ID,
            1,
            List.of(NAME),
            call ->
                switch (Names.key(call.text(0))) {
                  case "public" -> Optional.of(true);
                  case "sysadmin",
                      "serveradmin",
                      "securityadmin",
                      "setupadmin",
                      "processadmin",
                      "diskadmin",
                      "dbcreator",
                      "bulkadmin" ->
                      Optional.of(call.context().principal().sysadmin());
                  default -> Optional.empty();
                }),
        function(
            "HAS_DBACCESS",
            ID,
            1,
            List.of(NAME),
            call ->
                call.context()
                    .findDatabase(call.text(0))
                    .map(database -> call.context().rights(database).mayConnect())),
        ScalarDefinition.scalar(
            "HAS_PERMS_BY_NAME",
            3,
            5,
            arguments -> {
              BindContext context = (BindContext) arguments.context();
              return BoundCalls.of(
                  ID,
                  values ->
                      SystemView.held(
                          hasPermission(
                              context,
                              Stream.of(values).map(value -> Objects.toString(value, "")).toList()),
                          ID),
                  IntStream.range(0, arguments.size())
                      .mapToObj(i -> arguments.as(i, NAME))
                      .toList());
            }));
  }

  private static Optional<Integer> principalId(Call call) {
    return (call.has(0)
            ? security(call).findPrincipal(call.text(0))
            : Optional.of(call.context().rights().user()))
        .map(DatabasePrincipal::id);
  }

  /** Of a role, or of one of Tarn's groups. */
  private static Optional<Boolean> isMember(Call call) {
    return isRoleMember(call)
        .or(
            () ->
                call.context()
                    .logins()
                    .find(call.text(0))
                    .map(
                        group ->
                            call.context()
                                .principal()
                                .identities()
                                .contains(group.principal().id().toString())));
  }

  private static Optional<Boolean> isRoleMember(Call call) {
    SecurityIndex security = security(call);
    return security
        .findPrincipal(call.text(0))
        .filter(DatabasePrincipal::isRole)
        .flatMap(
            role ->
                call.has(1)
                    ? security
                        .findPrincipal(call.text(1))
                        .filter(call.context().rights()::sees)
                        .map(member -> security.withRoles(List.of(member.id())).contains(role.id()))
                    : Optional.of(call.context().rights().actsAs(role.id())));
  }

  /** The arguments are a name, its class, a permission and perhaps a column; empty where null. */
  private static Optional<Boolean> hasPermission(BindContext context, List<String> given) {
    String kind = given.get(1).toUpperCase(Locale.ROOT);
    if (kind.isEmpty() || kind.equals("SERVER")) {
      return Optional.of(context.principal().sysadmin());
    }
    Optional<Permission> permission = Permission.named(given.get(2));
    if (permission.isEmpty() && !Names.same(given.get(2), "ANY")) {
      return Optional.empty();
    }
    BiFunction<Rights, Securable, Boolean> holds =
        (rights, on) ->
            permission.map(Set::of).orElseGet(() -> Applicability.to(on, rights.catalog())).stream()
                .anyMatch(each -> rights.has(each, on));
    Rights here = context.rights();
    String name = SqlParser.objectName(given.get(0)).map(ObjectName::name).orElse(given.get(0));
    Optional<Boolean> answer =
        switch (kind) {
          case "DATABASE" ->
              (name.isEmpty() ? Optional.of(context.database()) : context.findDatabase(name))
                  .map(database -> holds.apply(context.rights(database), Securable.DATABASE));
          case "SCHEMA" ->
              here.catalog()
                  .findSchema(name)
                  .map(schema -> holds.apply(here, Securable.of(schema)));
          case "USER", "ROLE" ->
              here.catalog()
                  .security()
                  .findPrincipal(name)
                  .map(principal -> holds.apply(here, Securable.of(principal)));
          case "OBJECT" ->
              Subject.findNamed(context, given.get(0))
                  .flatMap(
                      item ->
                          item.schema().isSystem()
                              ? Optional.of(true)
                              : (given.size() > 3
                                      ? item.findColumn(given.get(3))
                                          .map(row -> Securable.of(item.object(), row.column()))
                                      : Optional.of(Securable.of(item.object())))
                                  .map(on -> holds.apply(item.part().rights(), on)));
          default -> throw SqlException.unsupported("HAS_PERMS_BY_NAME of the class " + kind);
        };
    return Optional.of(answer.orElse(false));
  }

  private static SecurityIndex security(Call call) {
    return call.context().rights().catalog().security();
  }

  /**
   * Commands and pipelines run as sa, which is no principal of the home's and has SQL Server's id.
   */
  private static Stream<Map.Entry<Integer, String>> loginNames(BindContext context) {
    return Stream.concat(
        Stream.of(Map.entry(1, Principal.OWNER.login())),
        SecurityViews.visibleLogins(context)
            .map(login -> Map.entry(login.id(), login.principal().name())));
  }
}
