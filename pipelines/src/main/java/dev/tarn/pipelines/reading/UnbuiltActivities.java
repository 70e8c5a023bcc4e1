package dev.tarn.pipelines.reading;

import java.util.List;
import java.util.Optional;

/**
 * The activities of Data Factory, Synapse and Fabric that Tarn lacks, and what to do about each.
 */
final class UnbuiltActivities {
  private record Family(String types, String advice) {}

  private static final List<Family> FAMILIES =
      List.of(
          new Family(
              "ExecuteSSISPackage",
              "A package needs SQL Server Integration Services. Rebuild it as a Copy, a data flow or a stored procedure."),
          new Family(
              "DataLakeAnalytics(U-SQL|Scope)",
              "U-SQL and Scope need Data Lake Analytics. Rewrite the script as serverless SQL or a notebook."),
          new Family(
              "ExecuteWranglingDataflow|RefreshDataflow",
              "Power Query's language is not implemented. Rebuild the query as a mapping data flow."),
          new Family(
              "AzureML\\w+",
              "It needs Azure Machine Learning. Run the model in a notebook, or call it with a Web activity."),
          new Family(
              "HDInsight(Pig|MapReduce|Streaming)",
              "It needs a Hadoop cluster. Rewrite the job for HDInsightSpark or HDInsightHive."),
          new Family(
              "AzureDataExplorerCommand|KustoQueryLanguage",
              "It needs a Kusto cluster. Send the command to one with a Web activity."),
          new Family(
              "DatabricksJob",
              "The job's tasks are defined in Databricks. Call its notebooks with DatabricksNotebook."),
          new Family(
              "TridentNotebook|(Fabric)?SparkJobDefinition|InvokePipeline|InvokeCopyJob|AzureHDInsight",
              "It runs an item of a Fabric workspace. Use Data Factory's or Synapse's activity for the same work."),
          new Family(
              "Office365(Outlook|Email)|Email|(Microsoft)?Teams|PBISemanticModelRefresh",
              "It calls Microsoft 365 or Power BI through Fabric. Call that service with a Web activity."));

  private UnbuiltActivities() {}

  static Optional<String> advice(String type) {
    return FAMILIES.stream()
        .filter(family -> type.matches("(?i)" + family.types()))
        .map(Family::advice)
        .findFirst();
  }
}
