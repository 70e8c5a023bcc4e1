package dev.tarn.lake.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocumentQueryTest {
  private static final List<JsonNode> DOCUMENTS =
      Stream.of(
              "{'id': 'a', 'n': 1, 'name': 'Ann', 'tags': ['x', 'y'], 'kids': [{'age': 3, 'pet': 'cat'}], 'to': {'odd name': true}}",
              "{'id': 'b', 'n': 2.5, 'name': null, 'tags': []}",
              "{'id': 'c', 'n': '1'}")
          .map(json -> Json.parse(json.replace('\'', '"')))
          .toList();

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      select * from root r where r.id = "c" => {'id':'c','n':'1'}
      SELECT c.id, c.name, c.to['odd name'], 1 + 2 * 3, c.n m FROM c WHERE c.n = 1.0 => {'id':'a','name':'Ann','odd name':true,'$1':7,'m':1}
      SELECT VALUE c.id FROM c WHERE c.n != 1 => 'b'
      SELECT VALUE c.id FROM c WHERE c.name != null => 'a'
      SELECT VALUE c.id FROM c WHERE NOT IS_DEFINED(c.name) OR c.n > 2 AND IS_NULL(c.name) => 'b' 'c'
      SELECT VALUE c.id FROM c WHERE c.n BETWEEN 1 AND 2 AND c.id NOT IN ('b', 'c') => 'a'
      SELECT VALUE c.id FROM c WHERE c.name LIKE '%n_' => 'a'
      SELECT TOP 2 VALUE c.id FROM c ORDER BY c.n DESC => 'c' 'b'
      SELECT VALUE c.id FROM c ORDER BY c.name OFFSET 1 LIMIT 1 => 'b'
      SELECT c.id, t FROM c JOIN t IN c.tags => {'id':'a','t':'x'} {'id':'a','t':'y'}
      SELECT * FROM k IN c.kids => {'age':3,'pet':'cat'}
      SELECT DISTINCT VALUE IS_ARRAY(c.tags) FROM c => true false
      SELECT COUNT(1), MAX(c.n) - 1 AS m, MIN(c.n), SUM(c.n) s, AVG(c.n) a FROM c WHERE IS_NUMBER(c.n) => {'$1':2,'m':1.5,'$2':1,'s':3.5,'a':1.75}
      SELECT SUM(c.n) AS s, COUNT(c.name) AS n FROM c => {'n':2}
      SELECT VALUE {a: c.tags[1] ?? 'none', 'b': [c.nothing, c.n > 1 ? 'big' : 'small']} FROM c WHERE c.id < 'c' => {'a':'y','b':['small']} {'a':'none','b':['big']}
      SELECT VALUE c.id FROM c WHERE ARRAY_CONTAINS(c.kids, {age: 3}, true) AND NOT ARRAY_CONTAINS(c.kids, {age: 3}) => 'a'
      SELECT VALUE [UPPER(c.name) || '!', CONCAT(c.id, '-', ToString(c.n)), SUBSTRING(c.name, 1, 9), STARTSWITH(c.name, 'an', true), ROUND(-2.5), LENGTH('\\u0041\\'')] FROM c WHERE c.id = 'a' => ['ANN!','a-1','nn',true,-3,2]
      SELECT TOP 1 VALUE [IS_STRING(c.id), IS_STRING(c.n), IS_BOOL(true), IS_BOOL(1), IS_OBJECT(c.to), IS_OBJECT(c.tags), IS_PRIMITIVE(null), IS_PRIMITIVE(c.tags)] FROM c => [true,false,true,false,true,false,true,false]
      SELECT TOP 1 VALUE [CONTAINS(c.name, 'n'), CONTAINS(c.name, 'N'), ENDSWITH(c.name, 'NN', true), ENDSWITH(c.name, 'A'), STRINGEQUALS(c.name, 'ann'), STRINGEQUALS(c.name, 'ann', true)] FROM c => [true,false,true,false,false,true]
      SELECT TOP 1 VALUE [LOWER(c.name), TRIM(' a '), LTRIM(' a '), RTRIM(' a '), LEFT(c.name, 2), REPLACE(c.name, 'n', 'x')] FROM c => ['ann','a','a ',' a','An','Axx']
      SELECT TOP 1 VALUE [ABS(-2), FLOOR(-1.5), CEILING(1.5), SQRT(9), ARRAY_LENGTH(c.tags), 7 % 4, 7 / 2] FROM c => [2,-2,2,3,2,3,3.5]
      """)
  void answers(String query, String expected) {
    StringJoiner results = new StringJoiner(" ");
    DocumentQuery.parse(query)
        .run(DOCUMENTS::forEach, result -> results.add(Json.write(result).replace('"', '\'')));
    assertThat(results).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      SELECT c.n FROM c GROUP BY c.n => cannot use GROUP BY
      SELECT * FROM c WHERE EXISTS(SELECT VALUE t FROM t IN c.tags) => cannot use a subquery
      SELECT udf.f(c.n) FROM c => cannot use a user-defined function
      SELECT ST_DISTANCE(c.a, c.b) FROM c => cannot use the function ST_DISTANCE
      SELECT * FROM c WHERE c.n = @n => cannot use the parameter @n
      SELECT c.n & 1 FROM c => cannot use the operator &
      SELECT * FROM c WHERE c.id LIKE '[ab]' => LIKE
      SELECT * FROM c WHERE c.id LIKE 'a!%' ESCAPE '!' => ESCAPE
      SELECT id FROM c => no alias 'id'
      SELECT c.id, COUNT(1) FROM c => nothing but aggregates
      SELECT * FROM c WHERE => its end at character 22
      """)
  void refuses(String query, String message) {
    assertThatThrownBy(() -> DocumentQuery.parse(query).run(DOCUMENTS::forEach, result -> {}))
        .isInstanceOf(TarnException.class)
        .hasMessageContaining(message);
  }

  @Test
  void anyTextIsAnsweredOrRefused() {
    String[] words =
        "c c.n c.tags ( ) [ ] { } , : . 1 'a' ' NOT AND IN - * = ? COUNT( FROM JOIN WHERE LIKE VALUE"
            .split(" ");
    Random random = new Random(5);
    List<JsonNode> answers = new ArrayList<>();
    for (int i = 0; i < 5000; i++) {
      String query =
          "SELECT "
              + random
                  .ints(1 + random.nextInt(5), 0, words.length)
                  .mapToObj(n -> words[n])
                  .collect(Collectors.joining(" "))
              + " FROM c";
      try {
        DocumentQuery.parse(query).run(DOCUMENTS::forEach, answers::add);
      } catch (TarnException refusal) {
        assertThat(refusal.problem()).isNotBlank();
      }
    }
    assertThat(answers).isNotEmpty();
    assertThatThrownBy(() -> DocumentQuery.parse("SELECT " + "(".repeat(9999)))
        .hasMessageContaining("100 deep");
    assertThatThrownBy(() -> DocumentQuery.parse("SELECT * FROM c" + " ".repeat(512 << 10)))
        .hasMessageContaining("512 KB");
  }
}
