<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.millrace</groupId>
    <artifactId>millrace-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <groupId>dev.millrace.plugins</groupId>
  <artifactId>plugins</artifactId>
  <packaging>pom</packaging>
  <description>What the bundled plugins share: one module makes one jar.</description>

  <modules>
    <module>database-fixtures</module>
    <module>guide</module>
    <module>libraries/aggregates</module>
    <module>libraries/databases</module>
    <module>libraries/expressions</module>
    <module>libraries/formats</module>
    <module>libraries/outputs</module>
    <module>libraries/parquet</module>
    <module>libraries/scripts</module>
    <module>libraries/tables</module>
    <module>transforms/abort</module>
    <module>transforms/append</module>
    <module>transforms/calculate</module>
    <module>transforms/csv-input</module>
    <module>transforms/csv-output</module>
    <module>transforms/delay</module>
    <module>transforms/diff</module>
    <module>transforms/dummy</module>
    <module>transforms/excel-input</module>
    <module>transforms/excel-output</module>
    <module>transforms/filter</module>
    <module>transforms/generate</module>
    <module>transforms/grid</module>
    <module>transforms/group</module>
    <module>transforms/java</module>
    <module>transforms/javascript</module>
    <module>transforms/join</module>
    <module>transforms/json-input</module>
    <module>transforms/json-output</module>
    <module>transforms/limit</module>
    <module>transforms/list-files</module>
    <module>transforms/log</module>
    <module>transforms/lookup</module>
    <module>transforms/parquet-input</module>
    <module>transforms/parquet-output</module>
    <module>transforms/pivot</module>
    <module>transforms/select</module>
    <module>transforms/sequence</module>
    <module>transforms/sort</module>
    <module>transforms/sorted-merge</module>
    <module>transforms/split</module>
    <module>transforms/sql</module>
    <module>transforms/switch</module>
    <module>transforms/table-input</module>
    <module>transforms/table-lookup</module>
    <module>transforms/table-output</module>
    <module>transforms/unique</module>
    <module>transforms/unpivot</module>
    <module>transforms/window</module>
  </modules>

  <properties>
    <!-- The library plugins that a module uses. Each is also a dependency with the scope provided. -->
    <plugin.dependencies/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.millrace</groupId>
      <artifactId>engine-api</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <!-- A module that names this plugin gets its libraries bundled into its jar. -->
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
          <executions>
            <execution>
              <goals>
                <goal>shade</goal>
              </goals>
              <configuration>
                <createDependencyReducedPom>false</createDependencyReducedPom>
                <filters>
                  <filter>
                    <artifact>*:*</artifact>
                    <!-- This jar is no module, and is not signed. -->
                    <excludes>
                      <exclude>**/module-info.class</exclude>
                      <exclude>META-INF/DEPENDENCIES</exclude>
                      <exclude>META-INF/*.SF</exclude>
                      <exclude>META-INF/*.DSA</exclude>
                      <exclude>META-INF/*.RSA</exclude>
                    </excludes>
                  </filter>
                  <filter>
                    <artifact>com*:*</artifact>
                    <excludes>
                      <exclude>META-INF/MANIFEST.MF</exclude>
                    </excludes>
                  </filter>
                  <filter>
                    <artifact>io.*:*</artifact>
                    <excludes>
                      <exclude>META-INF/MANIFEST.MF</exclude>
                    </excludes>
                  </filter>
                  <filter>
                    <artifact>org.*:*</artifact>
                    <excludes>
                      <exclude>META-INF/MANIFEST.MF</exclude>
                    </excludes>
                  </filter>
                  <filter>
                    <artifact>tools.*:*</artifact>
                    <excludes>
                      <exclude>META-INF/MANIFEST.MF</exclude>
                    </excludes>
                  </filter>
                </filters>
                <transformers>
                  <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer"/>
                  <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                  <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                    <resource>META-INF/LICENSE</resource>
                  </transformer>
                  <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                    <resource>META-INF/LICENSE.txt</resource>
                  </transformer>
                  <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                    <resource>META-INF/NOTICE</resource>
                  </transformer>
                  <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                    <resource>META-INF/NOTICE.txt</resource>
                  </transformer>
                </transformers>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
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
        <configuration>
          <!-- Otherwise a second build would bundle libraries into a jar that has them already. -->
          <forceCreation>true</forceCreation>
          <archive>
            <addMavenDescriptor>false</addMavenDescriptor>
            <manifestEntries>
              <Multi-Release>true</Multi-Release>
              <Plugin-Id>${project.artifactId}</Plugin-Id>
              <Plugin-Version>${project.version}</Plugin-Version>
              <Plugin-Requires>&gt;=${api.version}</Plugin-Requires>
              <Plugin-Dependencies>${plugin.dependencies}</Plugin-Dependencies>
            </manifestEntries>
          </archive>
        </configuration>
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
      <dependencies>
        <dependency>
          <groupId>dev.millrace</groupId>
          <artifactId>engine-testkit</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
