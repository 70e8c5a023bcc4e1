package dev.tarn.sql.external;

import dev.tarn.core.error.TarnException;
import dev.tarn.sql.catalog.ExternalResource;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.external.read.FileField;
import dev.tarn.sql.security.SecurityErrors;

/** Synapse's errors about external objects and their options. */
final class ExternalErrors {
  private ExternalErrors() {}

  static SqlException repeatedOption(String name) {
    return SqlException.compile(46504, "Option '" + name + "' is specified more than once.");
  }

  static SqlException missingOption(String name) {
    return SqlException.compile(46505, "Missing required external DDL option '" + name + "'.");
  }

  static SqlException invalidValue(String option, String expected) {
    return SqlException.compile(46506, "Invalid value for option '" + option + "'.")
        .withRemedy("Give " + expected + ".");
  }

  static SqlException notFor(String option, String where) {
    return SqlException.compile(13812, "Option '" + option + "' is not supported " + where + ".");
  }

  static SqlException needsColumns() {
    return SqlException.compile(
            15801, "Schema inference is not supported for CSV parser version 1.0.")
        .withRemedy("Declare the columns in a WITH clause, or set PARSER_VERSION = '2.0'.");
  }

  static SqlException largeValueInFastParser(FileField field) {
    return SqlException.compile(
            13812,
            "Column '%s' of type '%s' is not supported with CSV parser version 2.0."
                .formatted(field.name(), field.type().declaration()))
        .withRemedy("Give it a length, or use PARSER_VERSION = '1.0'.");
  }

  static SqlException unreadableContainer(String problem) {
    return SqlException.batch(13807, problem);
  }

  static SqlException needsAlias() {
    return SqlException.compile(
        491, "A correlation name must be specified for the bulk rowset in the from clause.");
  }

  static SqlException openRowsetInDedicatedPool() {
    return SqlException.batch(
            103010, "Parse error: OPENROWSET is not supported in a dedicated SQL pool.")
        .withRemedy("Use an external table or COPY INTO.");
  }

  static SqlException notFound(ExternalResource.Kind kind, String name) {
    return SqlException.compile(46501, "The " + kind.noun() + " '" + name + "' cannot be found.");
  }

  static SqlException exists(ExternalResource.Kind kind, String name) {
    return switch (kind) {
      case MASTER_KEY ->
          SqlException.statement(
              15578,
              "There is already a master key in the database. Please drop it before performing this statement.");
      case CREDENTIAL, DATABASE_SCOPED_CREDENTIAL ->
          SqlException.statement(
              15530, "The credential with name \"" + name + "\" already exists.");
      case EXTERNAL_DATA_SOURCE, EXTERNAL_FILE_FORMAT ->
          SqlException.statement(46502, "Type with name '" + name + "' already exists.");
    };
  }

  static SqlException cannot(String verb, ExternalResource.Kind kind, String name) {
    return SecurityErrors.cannot(verb, kind.noun(), name);
  }

  static SqlException inUse(ExternalResource resource, String user) {
    return SqlException.statement(
        switch (resource.kind()) {
          case MASTER_KEY -> 15580;
          case CREDENTIAL, DATABASE_SCOPED_CREDENTIAL -> 33164;
          case EXTERNAL_DATA_SOURCE, EXTERNAL_FILE_FORMAT -> 33165;
        },
        "Cannot drop the %s '%s' because it is used by '%s'."
            .formatted(resource.kind().noun(), resource.name(), user));
  }

  static SqlException needsMasterKey() {
    return SqlException.statement(
        15581,
        "Please create a master key in the database or open the master key in the session before performing this operation.");
  }

  static SqlException notForTables(String feature) {
    return SqlException.compile(
        46518, "The feature '" + feature + "' is not supported with external tables.");
  }

  static SqlException locationExists(String url) {
    return SqlException.batch(
            15842,
            "Cannot create external table. External table location already exists. Location provided: '"
                + url
                + "'.")
        .withRemedy(
            "Dropping an external table keeps its files. Delete them, or name another LOCATION.");
  }

  static TarnException unwritable(String url, TarnException cause) {
    if (cause instanceof SqlException || cause.kind() == TarnException.Kind.CANCELLED) {
      return cause;
    }
    return SqlException.batch(
            15813, "Error writing to the external location '" + url + "': " + cause.problem())
        .causedBy(cause);
  }

  static SqlException tooManyRejected(String limit, long rejected, long read, SqlException first) {
    return SqlException.batch(
            107090,
            "Query aborted: the maximum reject threshold (%s) was reached while reading from an external source: %d rows rejected out of total %d rows processed."
                .formatted(limit, rejected, read))
        .withRemedy("The first was: " + first.getMessage());
  }
}
