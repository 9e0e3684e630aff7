<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.millrace.plugins</groupId>
    <artifactId>plugins</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>hop-mail</artifactId>
  <description>Apache Hop's action that sends mail.</description>

  <properties>
    <plugin.dependencies>hop</plugin.dependencies>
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
      <artifactId>mail-action</artifactId>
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
      <artifactId>hop-workflows</artifactId>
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
          <groupId>com.icegreen</groupId>
          <artifactId>greenmail</artifactId>
          <version>2.1.13</version>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>org.eclipse.angus</groupId>
              <artifactId>jakarta.mail</artifactId>
            </exclusion>
            <exclusion>
              <groupId>junit</groupId>
              <artifactId>junit</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
