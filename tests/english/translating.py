from pyadvent.english.answers import Answer


def sent(job, line):
    result = job.interpreter(line, job.machine)
    return " ".join(result.text.split()) if isinstance(result, Answer) else result
