import { useView } from "../state/view";

const PAGES = ["Editor", "Connections", "Runs"] as const;

export function Pages() {
  const page = useView((view) => view.page);
  return (
    <nav className="segments pages" aria-label="Pages">
      {PAGES.map((each) => (
        <button
          key={each}
          aria-pressed={each === page}
          onClick={() => useView.setState({ page: each })}
        >
          {each}
        </button>
      ))}
    </nav>
  );
}
