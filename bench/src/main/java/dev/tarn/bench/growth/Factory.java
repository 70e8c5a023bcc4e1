package dev.tarn.bench.growth;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntFunction;

/** Writes a factory's definitions. Its JSON is given with backticks for quotes. */
record Factory(Path folder) {
  static Factory in(Path folder) throws IOException {
    Factory factory = new Factory(folder);
    factory.define(
        "linkedService",
        "lake",
        "`type`:`AzureBlobFS`,`typeProperties`:{`url`:`https://%s.dfs.core.windows.net`}"
            .formatted(Client.ACCOUNT));
    factory.define(
        "linkedService",
        "db",
        "`type`:`AzureSqlDatabase`,`typeProperties`:{`connectionString`:`Server=s;Database=db`}");
    return factory;
  }

  void define(String kind, String name, String properties) throws IOException {
    Inputs.write(
        folder.resolve(kind).resolve(name + ".json"),
        "{`name`:`%s`,`properties`:{%s}}".formatted(name, properties).replace('`', '"'));
  }

  /** {@code path} is CONTAINER/FOLDER/FILE, where the file may be empty. */
  String files(String name, String type, String path, String settings) throws IOException {
    String[] parts = path.split("/", -1);
    define(
        "dataset",
        name,
        """
        `type`:`%s`,`linkedServiceName`:{`referenceName`:`lake`},`typeProperties`:{%s`location`:
          {`type`:`AzureBlobFSLocation`,`fileSystem`:`%s`,`folderPath`:`%s`,`fileName`:`%s`}}"""
            .formatted(
                type, settings.isEmpty() ? "" : settings + ",", parts[0], parts[1], parts[2]));
    return name;
  }

  String csv(String name, String path) throws IOException {
    return files(name, "DelimitedText", path, "`firstRowAsHeader`:true");
  }

  String table(String name) throws IOException {
    define(
        "dataset",
        name,
        """
        `type`:`AzureSqlTable`,`linkedServiceName`:{`referenceName`:`db`},
        `typeProperties`:{`schema`:`dbo`,`table`:`%s`}"""
            .formatted(name));
    return name;
  }

  /** It has the string variable {@code text} and the array {@code list}. */
  String pipeline(String name, String activities) throws IOException {
    define(
        "pipeline",
        name,
        "`variables`:{`text`:{`type`:`String`},`list`:{`type`:`Array`}},`activities`:[%s]"
            .formatted(activities));
    return name;
  }

  /** {@code after} is the activity that must succeed first, or empty. */
  static String activity(String name, String type, String after, String settings) {
    String dependency = "{`activity`:`%s`,`dependencyConditions`:[`Succeeded`]}".formatted(after);
    return "{`name`:`%s`,`type`:`%s`,`dependsOn`:[%s],`typeProperties`:{%s}}"
        .formatted(name, type, after.isEmpty() ? "" : dependency, settings);
  }

  static String setText(String name, String after, String expression) {
    return activity(
        name, "SetVariable", after, "`variableName`:`text`,`value`:`" + expression + "`");
  }

  static String forEach(int count, boolean inOrder, String activities) {
    return activity(
        "Each",
        "ForEach",
        "",
        "`items`:`@range(1,%d)`,`isSequential`:%b,`activities`:[%s]"
            .formatted(count, inOrder, activities));
  }

  static String copy(String from, String to, String settings) {
    return """
        {`name`:`Copy`,`type`:`Copy`,`inputs`:[{`referenceName`:`%s`}],
         `outputs`:[{`referenceName`:`%s`}],`typeProperties`:{%s}}"""
        .formatted(from, to, settings);
  }

  static String ends(String source, String sink) {
    return "`source`:{`type`:`%sSource`},`sink`:{`type`:`%sSink`}".formatted(source, sink);
  }

  /** A flow from {@code in}, through derived columns {@code Step1} onward, to {@code out}. */
  String flow(String name, String in, String out, int steps) throws IOException {
    return flow(
        name,
        in,
        out,
        "output(id as string, name as string)",
        steps,
        number -> "derive(c%d = concat(name, '-', id))".formatted(number));
  }

  /** {@code source} has the source's settings, and {@code step} gives each step by its number. */
  String flow(
      String name, String in, String out, String source, int steps, IntFunction<String> step)
      throws IOException {
    String lines =
        Inputs.each(steps, ",", i -> "`Step%d %s ~> Step%d`".formatted(i - 1, step.apply(i), i));
    define(
        "dataflow",
        name,
        """
        `type`:`MappingDataFlow`,`typeProperties`:{
          `sources`:[{`name`:`Step0`,`dataset`:{`referenceName`:`%s`}}],
          `sinks`:[{`name`:`Out`,`dataset`:{`referenceName`:`%s`}}],`transformations`:[%s],
          `scriptLines`:[`source(%s) ~> Step0`,%s,
            `Step%d sink(allowSchemaDrift: true) ~> Out`]}"""
            .formatted(in, out, Inputs.each(steps, ",", "{`name`:`Step#`}"), source, lines, steps));
    return name;
  }
}
