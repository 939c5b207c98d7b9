"""Fetches an archive of modules when one of them is first imported."""

import sys
import zipimport


class OnDemandFinder:
    def __init__(self, archives, download):
        self.archives = {module: path for path, modules in archives.items() for module in modules}
        self.download = download

    def find_spec(self, name, path=None, target=None):
        if name not in self.archives:
            return None
        file_name = self.archives[name].rpartition("/")[2]
        if not self.download(self.archives[name], f"/lib/{file_name}"):
            from pyadvent.errors import Error

            raise Error(f"{file_name} could not be downloaded. Check the connection and try again.")
        sys.path.append(f"/lib/{file_name}")
        return zipimport.zipimporter(sys.path[-1]).find_spec(name)


def install(archives, download):
    sys.meta_path.append(OnDemandFinder(archives, download))
