<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.millrace.plugins</groupId>
    <artifactId>plugins</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>hop-xml</artifactId>
  <description>Apache Hop's XML transforms.</description>

  <properties>
    <plugin.dependencies>hop,expressions,xml,xml-functions</plugin.dependencies>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.millrace.plugins</groupId>
      <artifactId>hop</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.millrace.plugins</groupId>
      <artifactId>expressions</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.millrace.plugins</groupId>
      <artifactId>xml</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.millrace.plugins</groupId>
      <artifactId>xml-functions</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.millrace.plugins</groupId>
      <artifactId>hop-fixtures</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
