package dev.tarn.pipelines.activity.dataflow;

import dev.tarn.core.error.TarnException;
import dev.tarn.core.text.UrlText;
import dev.tarn.pipelines.activity.web.RestDataset;
import dev.tarn.pipelines.activity.web.RestPages;
import dev.tarn.pipelines.activity.web.RestService;
import dev.tarn.pipelines.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What a flow's REST source, sink and external call all say of their requests. */
record RestOptions(
    RestService service,
    String entity,
    String query,
    Map<String, String> headers,
    Duration timeout,
    Duration interval) {
  static RestOptions read(RestService service, String relativeUrl, Settings options) {
    for (String option : List.of("requestFormat", "responseFormat")) {
      if (options
          .json(option)
          .filter(format -> !format.path("type").asText("json").equals("json"))
          .isPresent()) {
        throw TarnException.unsupported("A " + option + " other than JSON is not supported.")
            .at(options.position(option));
      }
    }
    return new RestOptions(
        service,
        options.text("entity").orElse(relativeUrl),
        RestPages.texts(options.objectOrEmpty("queryParameters")).entrySet().stream()
            .map(
                pair ->
                    UrlText.escape(pair.getKey())
                        + "="
                        + UrlText.escape(pair.getValue()).replaceAll("^%7B(\\w+)%7D$", "{$1}"))
            .collect(Collectors.joining("&")),
        RestPages.texts(options.objectOrEmpty("headers")),
        Duration.ofSeconds(options.integer("timeout", 30)),
        Duration.ofMillis(options.integer("requestInterval", 0)));
  }

  static RestOptions of(StepConnection connection) {
    RestDataset dataset = new RestDataset(connection.dataset(), connection.services());
    return read(dataset.service(), dataset.relativeUrl(), connection.options());
  }

  /** What follows the service's URL, with a row's own part after the entity. */
  String relativeUrl(String ofRow) {
    String path = entity + (entity.isEmpty() || ofRow.matches("|[/?].*") ? "" : "/") + ofRow;
    return query.isEmpty() ? path : path + (path.contains("?") ? "&" : "?") + query;
  }

  RestService.Message message(String method, String body) {
    return new RestService.Message(method, headers, method.equals("GET") ? "" : body, timeout);
  }

  static String method(Settings options, String option, String usual) {
    return options.text(option).orElse(usual).toUpperCase(Locale.ROOT);
  }
}
