import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readRows } from '../rows.ts';
import { attempt, type Outcome, run } from '../shell.ts';
import { builtHelper, digest, findings, fromCondaForge, helper, withScratch } from '../tools.ts';
import type { Judge } from '../types.ts';

/** No comment at all, no `param` tag, no `typeparam` tag. */
const ABOUT_ABSENCE = 'CS1591;CS1573;CS1712';

/** Left out of .NET since the .NET Framework, and still named by code of that age. */
const REMOVED_TYPES = `namespace System.Security.Permissions {
  enum ReflectionPermissionFlag { MemberAccess, RestrictedMemberAccess }
  class ReflectionPermission(object state) { public object Demand() => state; }
  class SecurityPermission(object state) : ReflectionPermission(state);
}`;

export const csharp: Judge = {
  language: 'csharp',
  tools: 'Roslyn, dotnet build',
  projects: [
    {
      name: 'newtonsoft-json',
      source: { registry: 'debian-source', name: 'newtonsoft-json', version: '6.0.8+dfsg' },
      include: ['Src/Newtonsoft.Json/**/*.cs'],
      style: 'xmldoc',
    },
  ],
  async examine({ root, files }) {
    const home = join(await fromCondaForge('dotnet-sdk=10.0.401'), 'lib/dotnet');
    const built = await builtHelper('CSharpWitness.cs', async (folder) => {
      const roslyn = '<Reference Include="$(MSBuildToolsPath)/Roslyn/bincore/Microsoft.CodeAnalysis*.dll" />';
      const items = `${compiled([helper('CSharpWitness.cs')])}${roslyn}`;
      const { status, stdout } = await build(home, folder, '<OutputType>Exe</OutputType>', items);
      if (status !== 0) throw new Error(stdout);
    });
    const seen = readRows(
      await run(join(home, 'dotnet'), [join(built, 'out/judged.dll'), ...files], { cwd: root, env: environment(home) }),
    );
    return withScratch(async (folder) => {
      const properties = `<GenerateDocumentationFile>true</GenerateDocumentationFile><NoWarn>${ABOUT_ABSENCE}</NoWarn>`;
      await writeFile(join(folder, 'Removed.cs'), REMOVED_TYPES);
      const sources = ['Removed.cs', ...files.map((path) => join(root, path))];
      const { stdout } = await build(home, folder, properties, compiled(sources));
      const assembly = join(folder, 'out/judged.dll');
      if (existsSync(assembly)) seen.code.assembly = digest(await readFile(assembly));
      // MSBuild repeats each message in its summary.
      const messages = [...new Set(stdout.replaceAll(`${root}/`, '').split('\n'))].join('\n');
      return { ...seen, errors: findings(messages, /^(.+?)\([\d,]+\): (.*) \[/) };
    });
  },
  sabotage: (text) => `${text}\n/// <summary>Adds an <imaginary> tag.</summary>\npublic class Added {}\n`,
};

/** Builds from a project file of our own, which needs no package and gives the same bytes for the same code. */
async function build(home: string, folder: string, properties: string, items: string): Promise<Outcome> {
  const project = `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net10.0</TargetFramework>
    <DebugType>none</DebugType>
    <UseAppHost>false</UseAppHost>
    <NuGetAudit>false</NuGetAudit>
    <RunAnalyzers>false</RunAnalyzers>
    <GenerateAssemblyInfo>false</GenerateAssemblyInfo>
    <EnableDefaultCompileItems>false</EnableDefaultCompileItems>
    ${properties}
  </PropertyGroup>
  <ItemGroup>${items}</ItemGroup>
</Project>`;
  await writeFile(join(folder, 'judged.csproj'), project);
  const options = ['--source', folder, '--output', 'out', '--disable-build-servers'];
  return attempt(join(home, 'dotnet'), ['build', ...options], { cwd: folder, env: environment(home) });
}

function compiled(paths: string[]): string {
  return paths.map((path) => `<Compile Include="${path.replaceAll('&', '&amp;')}" />`).join('');
}

function environment(home: string): Record<string, string> {
  return {
    DOTNET_ROOT: home,
    DOTNET_CLI_HOME: home,
    DOTNET_CLI_TELEMETRY_OPTOUT: '1',
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: 'true',
    DOTNET_GENERATE_ASPNET_CERTIFICATE: 'false',
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
  };
}
