import { buildProject } from '../build/build.ts';
import type { Build, BuildOptions } from '../bundle/assemble.ts';
import { Fault } from '../base/fault.ts';
import { checkProject, type CheckOptions } from './check.ts';

/** Like `buildProject`, but it refuses whatever `check` calls an error, so that no game builds that cannot load. */
export async function buildCheckedProject(path: string, options: BuildOptions = {}): Promise<Build> {
  const refuseErrors = async (how: CheckOptions): Promise<void> => {
    const { errors } = await checkProject(path, how);
    if (errors.length > 0) throw new Fault(errors);
  };
  const build = await buildProject(path, options).catch(async (error) => {
    // The build stops at the first kind of fault, and `check` finds them all.
    if (error instanceof Fault) await refuseErrors({ skipLoading: true });
    throw error;
  });
  await refuseErrors({ project: build.project });
  return build;
}
