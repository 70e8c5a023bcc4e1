package dev.tarn.sql.program;

import dev.tarn.core.time.Clock;
import dev.tarn.lake.Lake;
import dev.tarn.plan.dotnet.Ticks;
import dev.tarn.plan.engine.Execution;
import dev.tarn.sql.bind.BindErrors;
import dev.tarn.sql.bind.Located;
import dev.tarn.sql.bind.Principal;
import dev.tarn.sql.bind.Relation;
import dev.tarn.sql.bind.SessionFacts;
import dev.tarn.sql.catalog.Catalog;
import dev.tarn.sql.catalog.Names;
import dev.tarn.sql.catalog.Routine;
import dev.tarn.sql.catalog.Sequence;
import dev.tarn.sql.define.Sequences;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.external.read.FileAccess;
import dev.tarn.sql.function.RandomSequence;
import dev.tarn.sql.function.ScalarDefinition;
import dev.tarn.sql.result.ResultListener;
import dev.tarn.sql.security.LakeIdentity;
import dev.tarn.sql.security.Logins;
import dev.tarn.sql.security.MaskedValues;
import dev.tarn.sql.session.RequestLog;
import dev.tarn.sql.session.SessionState;
import dev.tarn.sql.session.Switch;
import dev.tarn.sql.statement.StatementContext;
import dev.tarn.sql.statement.Variable;
import dev.tarn.sql.storage.Changes;
import dev.tarn.sql.storage.Database;
import dev.tarn.sql.storage.Databases;
import dev.tarn.sql.storage.Storage;
import dev.tarn.sql.storage.StoredTable;
import dev.tarn.sql.syntax.Program;
import dev.tarn.sql.system.SystemViews;
import dev.tarn.sql.type.BoundCalls;
import dev.tarn.sql.type.SqlType;
import dev.tarn.sql.type.TypeKind;
import dev.tarn.sql.type.Typed;
import dev.tarn.sql.type.convert.Conversions;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A frame as its statements see it. While one is being bound, it notes what the binder asks. */
final class FrameContext implements StatementContext {
  private final Interpreter interpreter;
  private final SessionState session;
  private final Frame frame;
  private @Nullable Bindings recording;

  FrameContext(Interpreter interpreter, Frame frame) {
    this.interpreter = interpreter;
    this.session = interpreter.session();
    this.frame = frame;
  }

  Interpreter interpreter() {
    return interpreter;
  }

  SessionState session() {
    return session;
  }

  Frame frame() {
    return frame;
  }

  <T> T recording(Bindings bindings, Supplier<T> binding) {
    Bindings outer = recording;
    recording = bindings;
    try {
      return binding.get();
    } finally {
      recording = outer;
    }
  }

  /** What has been noted for the statement being bound. */
  Bindings recorded() {
    return recording == null ? new Bindings() : recording;
  }

  @Override
  public <T> T watch(Object subject, Supplier<T> lookUp) {
    T seen = lookUp.get();
    if (recording != null) {
      recording.watch(subject, seen, lookUp);
    }
    return seen;
  }

  @Override
  public Principal principal() {
    return watch("principal", session::principal);
  }

  @Override
  public MaskedValues masks() {
    return session.masks();
  }

  @Override
  public void hideValuesInErrors() {
    if (recording == null) {
      interpreter.attempt().hideValues();
    } else {
      recording.hideValues();
    }
  }

  @Override
  public Logins logins() {
    return session.server().logins();
  }

  @Override
  public Database database() {
    return watch("database", session::database);
  }

  @Override
  public Optional<Located<Routine>> module() {
    return Optional.ofNullable(frame.unit().routine())
        .map(routine -> new Located<>(database(), routine));
  }

  @Override
  public Optional<Database> findDatabase(String name) {
    if (Names.same(name, "tempdb")) {
      return Optional.of(storage().temporary());
    }
    Optional<Database> found = session.server().findDatabase(name, execution().cancellation());
    watch(
        List.of("database", name),
        () -> found.isPresent() ? found.get().isDropped() : databases().names());
    return found;
  }

  @Override
  public Catalog catalog(Database database) {
    // A function on a second connection sees what its caller has defined and not committed.
    Storage storage = database.isShared() ? interpreter.client().storage() : storage();
    return watch(database, () -> storage.catalog(database));
  }

  @Override
  public Optional<StoredTable> findTemporaryTable(String name) {
    Database home = session.temporaryTables().homeOf(name);
    watch(home, () -> storage().catalog(home));
    return session.temporaryTables().find(name);
  }

  @Override
  public Optional<StoredTable> findTableVariable(String name) {
    return watch(List.of("table", name), () -> frame.variables().table(name));
  }

  @Override
  public Optional<Typed> findVariable(String name) {
    return frame
        .variables()
        .scalar(name)
        .map(Variable::read)
        .or(() -> SystemVariables.find(name, this));
  }

  @Override
  public Variable variable(String name) {
    return frame.variables().scalar(name).orElseThrow(() -> BindErrors.undeclaredVariable(name));
  }

  @Override
  public Conversions conversions() {
    return new Conversions(watch("dateOrder", () -> session.options().dateOrder()));
  }

  @Override
  public int dateFirst() {
    return watch("dateFirst", () -> session.options().dateFirst());
  }

  @Override
  public Instant statementTime() {
    return interpreter.statementTime();
  }

  @Override
  public RandomSequence random() {
    return session.random();
  }

  @Override
  public Optional<ScalarDefinition> findSessionFunction(String name) {
    return SessionFunctions.find(name, this);
  }

  @Override
  public Optional<Relation> findSystemView(Database owner, String schema, String name) {
    return SystemViews.find(this, owner, schema, name);
  }

  @Override
  public Typed nextValue(Located<Sequence> sequence) {
    return Sequences.next(sequence);
  }

  @Override
  public BoundCalls.Body scalarFunction(Located<Routine> function) {
    recorded().functions().add(function);
    return interpreter.functions().scalar(function);
  }

  @Override
  public TableBody tableFunction(Located<Routine> function) {
    recorded().functions().add(function);
    return interpreter.functions().table(function);
  }

  @Override
  public StoredTable reading(StoredTable table) {
    recorded().tables().add(table);
    return watch(table, () -> interpreter.copies().visible(table));
  }

  @Override
  public void lockBeforeRunning(Database database) {
    recorded().locks().add(database);
  }

  @Override
  public Databases databases() {
    return session.server().databases();
  }

  @Override
  public Storage storage() {
    return session.storage();
  }

  @Override
  public Lake lake() {
    return identity().asCaller(session.impersonations().original(), session.principal());
  }

  private LakeIdentity identity() {
    return new LakeIdentity(session.server().lake(), session.server().logins());
  }

  @Override
  public FileAccess files() {
    Lake asCaller = lake();
    return new FileAccess(
        asCaller,
        () -> identity().withCredential(asCaller),
        clock(),
        databases()::engine,
        this::execution,
        interpreter.notices()::add);
  }

  @Override
  public SessionFacts sessionFacts() {
    return session.facts();
  }

  @Override
  public RequestLog requests() {
    return session.server().requests();
  }

  @Override
  public Clock clock() {
    return session.server().clock();
  }

  @Override
  public Execution execution() {
    return interpreter.execution();
  }

  @Override
  public ResultListener results() {
    return interpreter.results();
  }

  @Override
  public <T> T change(Database database, Function<Changes, T> body) {
    if (!database.equals(storage().variables())) {
      session.transactions().requireWritable();
    }
    return storage()
        .change(
            database,
            execution(),
            changes -> {
              interpreter.attempt().beforeChanging(database);
              return body.apply(changes);
            });
  }

  @Override
  public Database placeTemporaryTable(String name) {
    return session.temporaryTables().place(name, session.isDedicated() ? 0 : frame.temporaryMark());
  }

  @Override
  public List<List<@Nullable Object>> capture(Program call, List<SqlType> types) {
    return interpreter.attempt().capturedOnce(types, () -> Capture.rowsOf(call, types, this));
  }

  @Override
  public boolean allowsIdentityInsert(StoredTable table) {
    return watch("identityInsert", () -> session.options().identityInsert())
        .filter(allowed -> allowed.database().equals(table.database()))
        .filter(allowed -> allowed.table().id() == table.table().id())
        .isPresent();
  }

  @Override
  public void requirePadding(SqlType column) {
    boolean trims =
        (column.isText() && !column.isUnicode()) || column.family() == TypeKind.Family.BINARY;
    if (trims && !session.options().isOn(Switch.ANSI_PADDING)) {
      throw SqlException.unsupported(
          "new " + column.declaration() + " columns under SET ANSI_PADDING OFF");
    }
  }

  @Override
  public void generatedIdentity(long value) {
    frame.setIdentity(value);
    session.values().setIdentity(value);
  }

  @Override
  public long transactionTime() {
    Instant start = inTransaction() ? session.transactions().began() : statementTime();
    return Ticks.of(LocalDateTime.ofInstant(start, ZoneOffset.UTC));
  }

  @Override
  public boolean inTransaction() {
    return session.transactions().isOpen();
  }
}
