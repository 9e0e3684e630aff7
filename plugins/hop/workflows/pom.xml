<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.millrace.plugins</groupId>
    <artifactId>plugins</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>hop-workflows</artifactId>
  <description>Apache Hop's workflows, and the transforms that run other files.</description>

  <properties>
    <plugin.dependencies>hop,expressions,calls</plugin.dependencies>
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
      <artifactId>calls</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.millrace.plugins</groupId>
      <artifactId>files-action</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.millrace.plugins</groupId>
      <artifactId>command-action</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.millrace.plugins</groupId>
      <artifactId>hop-fixtures</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.millrace.plugins</groupId>
      <artifactId>hop-files</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.millrace.plugins</groupId>
          <artifactId>storage-fixtures</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
