<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.millrace</groupId>
    <artifactId>millrace-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../..</relativePath>
  </parent>

  <groupId>dev.millrace.plugins</groupId>
  <artifactId>hop-bundle</artifactId>
  <packaging>pom</packaging>
  <description>The Hop plugins that are shipped. They are apart, since their tests need the native ones.</description>

  <modules>
    <module>fixtures</module>
  </modules>

  <!-- A line for each, as in ../bundle/pom.xml. -->
  <profiles>
    <profile><id>hop</id><activation><activeByDefault>true</activeByDefault></activation><modules><module>core</module></modules><dependencies><dependency><groupId>dev.millrace.plugins</groupId><artifactId>hop</artifactId><version>${project.version}</version></dependency></dependencies></profile>
    <profile><id>hop-databases</id><activation><activeByDefault>true</activeByDefault></activation><modules><module>databases</module></modules><dependencies><dependency><groupId>dev.millrace.plugins</groupId><artifactId>hop-databases</artifactId><version>${project.version}</version></dependency></dependencies></profile>
    <profile><id>hop-documents</id><activation><activeByDefault>true</activeByDefault></activation><modules><module>documents</module></modules><dependencies><dependency><groupId>dev.millrace.plugins</groupId><artifactId>hop-documents</artifactId><version>${project.version}</version></dependency></dependencies></profile>
    <profile><id>hop-fields</id><activation><activeByDefault>true</activeByDefault></activation><modules><module>fields</module></modules><dependencies><dependency><groupId>dev.millrace.plugins</groupId><artifactId>hop-fields</artifactId><version>${project.version}</version></dependency></dependencies></profile>
    <profile><id>hop-files</id><activation><activeByDefault>true</activeByDefault></activation><modules><module>files</module></modules><dependencies><dependency><groupId>dev.millrace.plugins</groupId><artifactId>hop-files</artifactId><version>${project.version}</version></dependency></dependencies></profile>
    <profile><id>hop-inject</id><activation><activeByDefault>true</activeByDefault></activation><modules><module>inject</module></modules><dependencies><dependency><groupId>dev.millrace.plugins</groupId><artifactId>hop-inject</artifactId><version>${project.version}</version></dependency></dependencies></profile>
    <profile><id>hop-groovy</id><activation><activeByDefault>true</activeByDefault></activation><modules><module>groovy</module></modules><dependencies><dependency><groupId>dev.millrace.plugins</groupId><artifactId>hop-groovy</artifactId><version>${project.version}</version></dependency></dependencies></profile>
    <profile><id>hop-parquet</id><activation><activeByDefault>true</activeByDefault></activation><modules><module>parquet</module></modules><dependencies><dependency><groupId>dev.millrace.plugins</groupId><artifactId>hop-parquet</artifactId><version>${project.version}</version></dependency></dependencies></profile>
    <profile><id>hop-mail</id><activation><activeByDefault>true</activeByDefault></activation><modules><module>mail</module></modules><dependencies><dependency><groupId>dev.millrace.plugins</groupId><artifactId>hop-mail</artifactId><version>${project.version}</version></dependency></dependencies></profile>
    <profile><id>hop-projects</id><activation><activeByDefault>true</activeByDefault></activation><modules><module>projects</module></modules><dependencies><dependency><groupId>dev.millrace.plugins</groupId><artifactId>hop-projects</artifactId><version>${project.version}</version></dependency></dependencies></profile>
    <profile><id>hop-reshaping</id><activation><activeByDefault>true</activeByDefault></activation><modules><module>reshaping</module></modules><dependencies><dependency><groupId>dev.millrace.plugins</groupId><artifactId>hop-reshaping</artifactId><version>${project.version}</version></dependency></dependencies></profile>
    <profile><id>hop-rows</id><activation><activeByDefault>true</activeByDefault></activation><modules><module>rows</module></modules><dependencies><dependency><groupId>dev.millrace.plugins</groupId><artifactId>hop-rows</artifactId><version>${project.version}</version></dependency></dependencies></profile>
    <profile><id>hop-scripts</id><activation><activeByDefault>true</activeByDefault></activation><modules><module>scripts</module></modules><dependencies><dependency><groupId>dev.millrace.plugins</groupId><artifactId>hop-scripts</artifactId><version>${project.version}</version></dependency></dependencies></profile>
    <profile><id>hop-web</id><activation><activeByDefault>true</activeByDefault></activation><modules><module>web</module></modules><dependencies><dependency><groupId>dev.millrace.plugins</groupId><artifactId>hop-web</artifactId><version>${project.version}</version></dependency></dependencies></profile>
    <profile><id>hop-workflows</id><activation><activeByDefault>true</activeByDefault></activation><modules><module>workflows</module></modules><dependencies><dependency><groupId>dev.millrace.plugins</groupId><artifactId>hop-workflows</artifactId><version>${project.version}</version></dependency></dependencies></profile>
    <profile><id>hop-xml</id><activation><activeByDefault>true</activeByDefault></activation><modules><module>xml</module></modules><dependencies><dependency><groupId>dev.millrace.plugins</groupId><artifactId>hop-xml</artifactId><version>${project.version}</version></dependency></dependencies></profile>
  </profiles>
</project>
