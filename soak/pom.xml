<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.millrace</groupId>
    <artifactId>millrace-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>soak</artifactId>
  <description>Runs random pipelines with injected faults, and checks every row.</description>

  <properties>
    <!-- The last line that runs on JDK 17. -->
    <lucene.version>9.12.3</lucene.version>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <!-- The engine, and the installation whose plugins and launcher are used. -->
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Only for its file system that wraps another. -->
    <dependency>
      <groupId>org.apache.lucene</groupId>
      <artifactId>lucene-test-framework</artifactId>
      <version>${lucene.version}</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.lucene</groupId>
      <artifactId>lucene-core</artifactId>
      <version>${lucene.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.millrace</groupId>
              <artifactId>engine-api</artifactId>
              <version>${api.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>plugin</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>fault</classifier>
              <outputDirectory>${project.build.directory}/plugins</outputDirectory>
              <includes>
                <include>**/soak/plugin/*</include>
                <include>META-INF/*.idx</include>
              </includes>
              <archive>
                <manifestEntries>
                  <Plugin-Id>fault</Plugin-Id>
                  <Plugin-Version>${project.version}</Plugin-Version>
                  <Plugin-Requires>&gt;=${api.version}</Plugin-Requires>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
