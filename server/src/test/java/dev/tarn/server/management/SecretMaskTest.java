package dev.tarn.server.management;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.document.Json;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretMaskTest {
  private static final String[] QUOTES = {"''", "\"\"", "{}"};

  @Property(seed = "6", tries = 300)
  void noPartOfAQuotedPasswordShows(
      @ForAll @Chars({'x', ';', '=', '\'', '"', '{', '}', ' '}) @StringLength(max = 12)
          String password,
      @ForAll @IntRange(max = 2) int style) {
    String close = QUOTES[style].substring(1);
    String quoted = QUOTES[style].charAt(0) + password.replace(close, close + close) + close;

    String shown =
        new SecretMask(true)
            .apply(Json.object().put("connectionString", "Server=s; PWD = " + quoted + ";UID=u"))
            .path("connectionString")
            .asText();

    assertThat(shown).isEqualTo("Server=s; PWD = **********;UID=u");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'connectionString': 'mongodb://ann:hunter22@db:27017/shop'}",
        "{'url': 'https://app.example/api/run?code=hunter22'}",
        "{'url': 'https://app.example/rows?access_token=hunter22'}",
        "{'connectionString': 'Server=s;ClientSecret=hunter22;UID=u'}",
        "{'connectionString': 'Server=s;Application Key=hunter22'}",
        "{'authHeaders': {'Authorization': 'hunter22'}}",
        "{'authHeaders': {'x-api-key': 'hunter22'}}",
        "{'parameters': {'dbPassword': {'type': 'String', 'defaultValue': 'hunter22'}}}"
      })
  void aConnectionsSecretIsHiddenHoweverItIsWritten(String written) {
    JsonNode definition = Json.parse(written.replace('\'', '"'));

    assertThat(new SecretMask(true).apply(definition))
        .isEqualTo(Json.parse(Json.write(definition).replace("hunter22", "**********")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'url': 'jdbc:sqlserver://db:1433;user=ann@shop'}",
        "{'url': 'https://db:@{linkedService().port}/rows'}",
        "{'url': 'abfss://raw@lake.dfs.core.windows.net/a:b@c'}",
        "{'parameters': {'secretName': {'type': 'String', 'defaultValue': 'erp'}}}"
      })
  void whatIsNoSecretStays(String written) {
    JsonNode definition = Json.parse(written.replace('\'', '"'));

    assertThat(new SecretMask(true).apply(definition)).isEqualTo(definition);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'url': 'https://a.example/run?sv=1&sig=hunter22&sp=r'}",
        "{'url': {'type': 'Expression', 'value': 'https://a.example/@{item()}?sig=hunter22'}}",
        "{'url': 'https://ann:hunter22@a.example/'}",
        "{'parameters': {'sas': {'type': 'string', 'defaultValue': '?sv=1&sig=hunter22'}}}",
        "{'parameters': {'apiKey': {'type': 'string', 'defaultValue': 'hunter22'}}}",
        "{'parameters': {'db': 'Server=s;Password=hunter22;UID=u'}}",
        "{'headers': {'X-Anything': 'hunter22', 'Content-Type': 'text/csv'}}",
        "{'headers': [{'name': 'Authorization', 'value': 'hunter22'}]}",
        "{'additionalHeaders': 'Accept: text/csv\\nX-Auth: hunter22\\n'}",
        "{'additionalHeaders': {'type': 'Expression', 'value': 'X-Auth: hunter22\\nX-Day: @{item()}'}}",
        "{'body': 'grant_type=client_credentials&client_secret=hunter22'}",
        "{'body': {'client_secret': 'hunter22'}}",
        "{'body': '{\\'user\\': \\'a$1\\', \\'password\\': \\'hunter22\\'}'}",
        "{'scriptLines': ['url: https://a.example/?sig=hunter22']}"
      })
  void aPipelinesSecretIsHiddenToo(String written) {
    JsonNode definition = Json.parse(written.replace('\'', '"'));

    assertThat(new SecretMask(false).apply(definition))
        .isEqualTo(Json.parse(Json.write(definition).replace("hunter22", "**********")));
    assertThat(definition.toString()).contains("hunter22");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'query': 'UPDATE t SET trip_key = 1; SET token = 2'}",
        "{'key': 'id', 'partition_key': 'day', 'firstRowAsHeader': true}",
        "{'headers': {'Authorization': {'type': 'Expression', 'value': '@variables(1)'}}}",
        "{'url': 'https://a.example/rates?code=GB'}",
        "{'password': {'type': 'AzureKeyVaultSecret', 'secretName': 'erp'}}"
      })
  void theRestOfAPipelineStays(String written) {
    JsonNode definition = Json.parse(written.replace('\'', '"'));

    assertThat(new SecretMask(false).apply(definition)).isEqualTo(definition);
  }
}
